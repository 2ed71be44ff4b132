/* A region: a buffer in some frame, with a cursor.

   A region that is lent starts with a header of two words: the cursor, as an
   offset from the start, and the size.  Otherwise the cursor is a register. */

#include "heap/rewrite/region.h"

#include "ir/fills.h"

/* How often a request is expected not to fit.  */
#define OVERFLOW_CHANCE profile_probability::unlikely ()

/* The debug information of a static chain needs it to point to a record.  */

tree
region_pointer_type (void)
{
  tree fields = NULL_TREE, header = make_node (RECORD_TYPE);
  for (const char *name : { "cursor", "size" })
    fields = chainon (build_decl (BUILTINS_LOCATION, FIELD_DECL,
                                  get_identifier (name), size_type_node),
                      fields);
  finish_builtin_struct (header, "__memopt_header", fields, NULL_TREE);
  return build_pointer_type (header);
}

/* Blocks.  */

static tree
emit_bound (struct emitter *code, tree bound)
{
  return CONSTANT_CLASS_P (bound) ? bound : emit_read (code, bound);
}

static tree
owns (struct emitter *code, const struct space *space, tree pointer,
      basic_block outside)
{
  const struct placed_storage *self = (const struct placed_storage *)space;
  tree offset = emit_binary (
      code, MINUS_EXPR, emit_convert (code, sizetype, pointer), self->start);
  emit_jump_if (code, GE_EXPR, offset, emit_bound (code, self->size), outside,
                OVERFLOW_CHANCE);
  return offset;
}

/* Raise OFFSET until it is of an address that is a multiple of ALIGN.  */

static tree
emit_align (struct emitter *code, const struct placed_storage *self,
            tree offset, unsigned align)
{
  if (align <= BLOCK_ALIGN)
    return offset;
  tree start = emit_convert (code, sizetype, self->start);
  tree address = emit_binary (code, PLUS_EXPR, start, offset);
  return emit_binary (code, MINUS_EXPR, emit_round_up (code, address, align),
                      start);
}

static tree
emit_first_free (struct emitter *code, const struct placed_storage *self,
                 struct block_request request)
{
  tree cursor = emit_read (code, self->cursor);
  if (!request.old_position)
    return cursor;
  tree from = new_register (sizetype, "free");
  emit_assign (code, from, cursor);
  struct emitter last = emit_if (
      code, EQ_EXPR,
      emit_binary (code, PLUS_EXPR, request.old_position, request.old_room),
      cursor, profile_probability::even ());
  emit_assign (&last, from,
               emit_binary (&last, MINUS_EXPR, request.old_position,
                            size_int (BLOCK_HEADER_BYTES)));
  return emit_read (code, from);
}

static tree
take (struct emitter *code, const struct space *space,
      struct block_request request, basic_block full)
{
  const struct placed_storage *self = (const struct placed_storage *)space;
  tree offset = emit_first_free (code, self, request);
  if (request.is_sized)
    offset
        = emit_binary (code, PLUS_EXPR, offset, size_int (BLOCK_HEADER_BYTES));
  offset = emit_align (code, self, offset, request.align);
  tree end = emit_binary (code, PLUS_EXPR, offset, request.room);
  emit_jump_if (code, GT_EXPR, end, emit_bound (code, self->limit), full,
                OVERFLOW_CHANCE);
  emit_assign (code, self->cursor, end);
  return emit_offset (code, self->start, offset);
}

/* A block reaches at least to the next multiple of BLOCK_ALIGN, and the last
   one can reach further.  */

static void
extend (struct emitter *code, const struct space *space,
        struct extension extension)
{
  const struct placed_storage *self = (const struct placed_storage *)space;
  tree end = emit_round_up (
      code, emit_binary (code, PLUS_EXPR, extension.position, extension.bytes),
      BLOCK_ALIGN);
  tree new_end
      = emit_binary (code, PLUS_EXPR, extension.position, extension.new_bytes);
  emit_jump_if (code, LE_EXPR, new_end, end, extension.done,
                profile_probability::likely ());
  emit_jump_if (code, NE_EXPR, end, emit_read (code, self->cursor),
                extension.blocked, profile_probability::unlikely ());
  tree more = emit_binary (code, MINUS_EXPR,
                           emit_round_up (code, new_end, BLOCK_ALIGN), end);
  take (code, space, { more, BLOCK_ALIGN, false, NULL_TREE, NULL_TREE },
        extension.full);
  redirect_edge_succ (single_succ_edge (code->block), extension.done);
}

struct placed_storage
lent_region (tree start)
{
  struct placed_storage self = {};
  self.space = { largest_stack_object (), NULL_TREE, take, owns, extend };
  self.start = start;
  self.cursor = memory_at (sizetype, start, 0);
  self.size = self.limit = memory_at (sizetype, start, WORD_BYTES);
  return self;
}

/* The region of the frame itself.  */

static void
declare (struct placed_storage *self)
{
  const struct storage *plan = self->plan;
  tree buffer = declare_storage (plan, STORAGE_PREFIX "region");
  *self = lent_region (build_fold_addr_expr (buffer));
  self->plan = plan;
  self->variable = buffer;
  self->size = DECL_SIZE_UNIT (buffer);
  if (!plan->is_lent)
    {
      self->cursor = new_register (sizetype, "cursor");
      self->limit = new_register (sizetype, "limit");
    }
  for (int level = 1; level < MAX_LEVELS; level++)
    self->floors[level] = new_register (sizetype, "floor");
  if (!plan->turn)
    self->limit = self->size;
}

static HOST_WIDE_INT
first_offset (const struct placed_storage *self)
{
  return self->plan->is_lent ? REGION_HEADER_BYTES : 0;
}

/* The offset at which a region that is recycled is cut in two.  */

static HOST_WIDE_INT
middle_of (const struct placed_storage *self)
{
  return ROUND_UP ((first_offset (self) + self->plan->size) / 2, BLOCK_ALIGN);
}

/* Make OFFSET the floor of the levels after LEVEL.  */

static void
emit_floors (struct emitter *code, const struct placed_storage *self,
             int level, tree offset)
{
  while (++level < MAX_LEVELS)
    emit_assign (code, self->floors[level], offset);
}

static void
emit_rewind (struct emitter *code, const struct placed_storage *self,
             int level)
{
  tree offset = size_int (first_offset (self));
  if (level > 0)
    {
      tree cursor = emit_read (code, self->cursor);
      offset = emit_binary (code, MIN_EXPR, cursor,
                            emit_read (code, self->floors[level]));
    }
  emit_assign (code, self->cursor, offset);
  emit_floors (code, self, level, offset);
  if (self->plan->turn)
    emit_assign (code, self->limit, size_int (middle_of (self)));
}

static void
emit_open (struct emitter *code, const struct placed_storage *self)
{
  if (self->plan->is_lent)
    emit_assign (code, lent_region (self->start).size, self->size);
  emit_rewind (code, self, 0);
}

static void
reset (struct emitter *code, const struct placed_storage *self, int level)
{
  /* The cursor bounds what is in use, unless the halves take turns.  */
  tree end = !self->plan->turn && !settings.poison
                 ? emit_read (code, self->cursor)
                 : self->size;
  emit_rewind (code, self, level);
  if (overwrites_dead_objects ())
    emit_overwrite (code, self->variable, emit_read (code, self->cursor), end);
}

/* Go to BUSY if one of the inputs of ANCHOR may be using the bytes from LOW up
   to HIGH.  A pointer may be just past the end of its object.  Its high bytes
   may have been overwritten with a tag, so only the low ones count.  */

static void
emit_jump_if_used (struct emitter *code, const struct placed_storage *self,
                   const gasm *anchor, HOST_WIDE_INT low, HOST_WIDE_INT high,
                   basic_block busy)
{
  for (unsigned i = 0; i < gimple_asm_ninputs (anchor); i++)
    {
      tree pointer
          = emit_read (code, TREE_VALUE (gimple_asm_input_op (anchor, i)));
      tree offset
          = emit_binary (code, MINUS_EXPR,
                         emit_convert (code, sizetype, pointer), self->start);
      tree within = emit_binary (code, MINUS_EXPR, offset, size_int (low));
      emit_jump_if (code, LE_EXPR,
                    emit_convert (code, uint32_type_node, within),
                    build_int_cst (uint32_type_node, high - low), busy,
                    profile_probability::even ());
      if (!self->plan->is_linked)
        continue;
      struct emitter outside = emit_if (code, GT_EXPR, offset, self->size,
                                        profile_probability::unlikely ());
      emit_jump_if (&outside, NE_EXPR, pointer, null_pointer_node, busy,
                    profile_probability::even ());
    }
}

/* Turn to the half, if any, that none of the inputs of ANCHOR points into.  */

static void
emit_turn (struct emitter *code, const struct placed_storage *self,
           const gasm *anchor)
{
  const HOST_WIDE_INT bounds[]
      = { first_offset (self), middle_of (self), self->plan->size };
  basic_block done = split_edge (single_succ_edge (code->block));
  for (int half = 0; half < 2; half++)
    {
      basic_block busy
          = half ? done : split_edge (single_succ_edge (code->block));
      emit_jump_if_used (code, self, anchor, bounds[half], bounds[half + 1],
                         busy);
      emit_assign (code, self->cursor, size_int (bounds[half]));
      emit_assign (code, self->limit, size_int (bounds[half + 1]));
      if (settings.poison)
        emit_memset (code,
                     emit_offset (code, self->start, size_int (bounds[half])),
                     POISON, size_int (bounds[half + 1] - bounds[half]));
      redirect_edge_succ (single_succ_edge (code->block), done);
      code->block = busy;
    }
}

static void
mark (struct emitter *code, const struct placed_storage *self,
      struct marker marker, const gasm *anchor)
{
  if (marker.kind == MARKER_TURN)
    emit_turn (code, self, anchor);
  else
    emit_floors (code, self, marker.level,
                 marker.kind == MARKER_HOLD ? self->size
                                            : emit_read (code, self->cursor));
}

const struct storage_operations region_operations
    = { declare, NULL, emit_open, reset, emit_end_of_life, mark };
