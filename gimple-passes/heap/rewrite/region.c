/* A region: a buffer in some frame, with a cursor.

   A region starts with as much as it needs of the header in
   heap/chunks/layout.h.  One that has no chunks has its size for a limit,
   and unless it is lent, its cursor is a register.  */

#include "heap/rewrite/storage.h"

/* The floor of a level whose room cannot be given back yet.  */
#define NO_FLOOR TYPE_MAX_VALUE (sizetype)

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

struct placed_storage
lent_region (tree start, struct region_mode mode)
{
  struct placed_storage self = {};
  self.space = region_space (mode);
  self.mode = mode;
  self.start = start;
  self.cursor = number_word (start, REGION_CURSOR);
  self.size = self.limit = number_word (start, REGION_LIMIT);
  if (mode.chunks != NO_CHUNKS || mode.stops)
    self.wait = region_wait (start);
  if (mode.chunks != NO_CHUNKS)
    self.chunk = pointer_word (start, REGION_CHUNK);
  return self;
}

static void
declare (struct placed_storage *self)
{
  const struct storage *plan = self->plan;
  tree buffer = declare_storage (plan, STORAGE_PREFIX "region");
  *self = lent_region (build_fold_addr_expr (buffer), plan->mode);
  self->plan = plan;
  self->variable = buffer;
  self->size = DECL_SIZE_UNIT (buffer);
  if (!header_bytes (plan))
    {
      self->cursor = new_register (sizetype, "cursor");
      self->limit = new_register (sizetype, "limit");
    }
  /* A signal handler's longjmp takes a path that GCC does not see.  */
  if (cfun->calls_setjmp)
    TREE_THIS_VOLATILE (self->cursor) = TREE_SIDE_EFFECTS (self->cursor)
        = true;
  for (int level = 1; level < MAX_LEVELS; level++)
    self->floors[level] = new_register (sizetype, "floor");
  if (!self->chunk && !plan->turn)
    self->limit = self->size;
  if (self->chunk && plan->turn)
    {
      self->other_chunk = pointer_word (self->start, REGION_OTHER_CHUNK);
      self->half = new_register (sizetype, "half");
    }
}

/* Parts of the buffer.  */

/* The offset at which HALF of the buffer starts; for 2, that of its end.  One
   that is not recycled is all first half.  */

static HOST_WIDE_INT
start_of_half (const struct placed_storage *self, int half)
{
  HOST_WIDE_INT first = header_bytes (self->plan), end = self->plan->size;
  return !half ? first
         : half == 1 && self->plan->turn
             ? ROUND_UP ((first + end) / 2, BLOCK_ALIGN)
             : end;
}

/* Return the position of the byte at OFFSET in the buffer.  */

static tree
emit_buffer_position (struct emitter *code, const struct placed_storage *self,
                      HOST_WIDE_INT offset)
{
  if (!self->chunk || self->plan->size == header_bytes (self->plan))
    return self->chunk ? size_zero_node : size_int (offset);
  return emit_convert (code, sizetype,
                       emit_offset (code, self->start, size_int (offset)));
}

/* Start afresh in HALF of the buffer, and return the cursor.  */

static tree
emit_start (struct emitter *code, const struct placed_storage *self, int half)
{
  tree first = emit_buffer_position (code, self, start_of_half (self, half));
  emit_assign (code, self->cursor, first);
  if (self->limit != self->size)
    emit_assign (
        code, self->limit,
        emit_buffer_position (code, self, start_of_half (self, half + 1)));
  if (self->chunk)
    {
      emit_assign (code, region_size (self->start),
                   size_int (start_of_half (self, half + 1)
                             - start_of_half (self, half)));
      emit_assign (code, self->chunk, null_pointer_node);
    }
  if (self->half)
    emit_assign (code, self->half, size_int (half));
  return first;
}

/* Give back CHUNK, which may be null, and those before it.  Return an emitter
   for more code that runs only if there was one.  */

static struct emitter
emit_give (struct emitter *code, const struct placed_storage *self, tree chunk)
{
  struct emitter give
      = emit_if (code, NE_EXPR, chunk, null_pointer_node, RARELY);
  int kind = self->mode.chunks;
  emit_call (&give,
             is_counted_kind (kind) ? counted_give_helper (kind)
                                    : collected_give_helper (kind),
             chunk);
  return give;
}

/* Forget what the region has served, and whether it is spent.  */

static void
emit_fresh_counts (struct emitter *code, const struct placed_storage *self)
{
  bool is_counted = is_counted_kind (self->mode.chunks);
  if (self->wait)
    emit_assign (code, self->wait, ssize_int (is_counted ? FIRST_WAIT : 0));
  if (is_counted)
    for (tree count :
         { region_live (self->start), region_served (self->start) })
      emit_assign (code, count, size_zero_node);
}

/* Keep the accesses to blocks that have died ahead of what is done with their
   room.  */

static void
emit_fence (struct emitter *code, const struct placed_storage *self)
{
  if (self->space.has_fresh_blocks)
    emit (code, build_memory_barrier ());
}

/* Overwrite the room of the dead blocks from the position FIRST up to END.  */

static void
emit_wipe (struct emitter *code, const struct placed_storage *self, tree first,
           tree end)
{
  if (!is_overwritten (self->plan))
    return;
  struct emitter used = emit_if (code, NE_EXPR, end, first, USUALLY);
  emit_memset (&used,
               self->chunk ? emit_convert (&used, ptr_type_node, first)
                           : emit_offset (&used, self->start, first),
               settings.poison ? POISON : 0, emit_minus (&used, end, first));
  emit (&used, build_barrier (self->variable));
}

/* Levels.  */

/* Make POSITION the floor of the levels after LEVEL.  */

static void
emit_floors (struct emitter *code, const struct placed_storage *self,
             int level, tree position)
{
  while (++level < MAX_LEVELS)
    emit_assign (code, self->floors[level], position);
}

/* Go to NO unless a region that counts its blocks may be rewound.  The freed
   blocks of a chunk are on its lists.  And the blocks that a program leaks
   must fill the buffer in the end, or its count would wrap.  */

static void
emit_rewinding_test (struct emitter *code, const struct placed_storage *self,
                     basic_block no)
{
  emit_jump_if (code, NE_EXPR, emit_read (code, self->chunk),
                null_pointer_node, no, RARELY);
  emit_jump_if (code, GT_EXPR, emit_read (code, region_live (self->start)),
                self->size, no, RARELY);
}

/* Return where the cursor may go back to when LEVEL has died.  If its floor is
   in an older piece, the whole of the current one is free.  But where pieces
   count their blocks, the floor may be in a newer one that has gone.  */

static tree
emit_lowest (struct emitter *code, const struct placed_storage *self,
             int level, tree cursor)
{
  tree floor = emit_read (code, self->floors[level]);
  if (!self->chunk)
    return emit_min (code, cursor, floor);
  tree lowest = new_register (sizetype, "lowest"),
       base = emit_piece_start (code, self->start);
  emit_assign (code, lowest, cursor);
  basic_block done = new_label (code);
  bool is_counted = is_counted_kind (self->mode.chunks);
  if (is_counted)
    emit_rewinding_test (code, self, done);
  struct emitter older
      = emit_if (code, GT_EXPR, emit_minus (code, floor, base),
                 emit_piece_size (code, self->start), RARELY, done);
  emit_assign (code, lowest, emit_min (code, cursor, floor));
  if (!is_counted)
    {
      emit_jump_if (&older, EQ_EXPR, floor, NO_FLOOR, done, RARELY);
      emit_assign (&older, lowest, base);
    }
  code->block = done;
  return emit_read (code, lowest);
}

static void
emit_rewind (struct emitter *code, const struct placed_storage *self,
             int level)
{
  tree cursor = emit_read (code, self->cursor),
       lowest = emit_lowest (code, self, level, cursor);
  emit_assign (code, self->cursor, lowest);
  emit_floors (code, self, level, lowest);
  emit_wipe (code, self, lowest, cursor);
}

static void
emit_open (struct emitter *code, const struct placed_storage *self)
{
  if (self->plan->has_cursor_in_memory && self->limit == self->size)
    emit_assign (code, number_word (self->start, REGION_LIMIT), self->size);
  if (self->other_chunk)
    emit_assign (code, self->other_chunk, null_pointer_node);
  emit_fresh_counts (code, self);
  emit_floors (code, self, 0, emit_start (code, self, 0));
}

/* A round of a loop often takes no block, as when its strings are short.  */

static void
emit_rewind_if_moved (struct emitter *code, const struct placed_storage *self,
                      int level)
{
  tree floor = emit_read (code, self->floors[level]);
  emit_floors (code, self, level, floor);
  struct emitter moved
      = emit_if (code, NE_EXPR, emit_read (code, self->cursor), floor, EVENLY);
  emit_rewind (&moved, self, level);
}

/* Overwrite all blocks but those in older chunks, which are out of reach once
   the region is empty.  A region that is cleared has nothing past its cursor.
 */

static void
emit_wipe_all (struct emitter *code, const struct placed_storage *self)
{
  tree first = size_int (start_of_half (self, 0));
  if (overwrites_dead_objects ())
    emit_overwrite (code, self->plan, self->variable, first, self->size);
  if (!self->plan->is_cleared)
    return;
  emit_wipe (code, self,
             self->chunk ? emit_piece_start (code, self->start) : first,
             emit_read (code, self->cursor));
  if (!self->chunk)
    return;
  struct emitter spilled = emit_if (
      code, NE_EXPR, emit_read (code, self->chunk), null_pointer_node, RARELY);
  emit_overwrite (&spilled, self->plan, self->variable, first, self->size);
}

static void
emit_emptying (struct emitter *code, const struct placed_storage *self)
{
  emit_wipe_all (code, self);
  if (self->other_chunk)
    emit_give (code, self, emit_read (code, self->other_chunk));
  if (self->chunk)
    {
      struct emitter given
          = emit_give (code, self, emit_read (code, self->chunk));
      emit_start (&given, self, 0);
    }
  if (self->plan->turn)
    {
      emit_open (code, self);
      return;
    }
  tree first = emit_buffer_position (code, self, start_of_half (self, 0));
  emit_assign (code, self->cursor, first);
  emit_fresh_counts (code, self);
  emit_floors (code, self, 0, first);
}

static void
reset (struct emitter *code, const struct placed_storage *self, int level)
{
  emit_fence (code, self);
  if (level > 0)
    (self->chunk ? emit_rewind_if_moved : emit_rewind) (code, self, level);
  else
    emit_emptying (code, self);
}

static void
emit_close (struct emitter *code, const struct placed_storage *self)
{
  emit_fence (code, self);
  emit_end_of_life (code, self);
}

/* Turns.  */

/* A half of the buffer, with its chunks and those of the other half.  */
struct half
{
  int index;
  tree chunks, other_chunks; /* Null if the region has none.  */
  basic_block busy;
};

static void
emit_jump_if_reached (struct emitter *code, tree chunks, tree pointer,
                      basic_block target)
{
  struct emitter search
      = emit_if (code, NE_EXPR, chunks, null_pointer_node, RARELY);
  emit_jump_if (&search, NE_EXPR,
                emit_call (&search, reaches_helper (), chunks, pointer),
                null_pointer_node, target, EVENLY);
}

/* Unlike that, this is exact, and looks only at the newest.  */

static void
emit_jump_if_in_chunk (struct emitter *code, tree chunk, tree pointer,
                       basic_block target)
{
  struct emitter test
      = emit_if (code, NE_EXPR, chunk, null_pointer_node, EVENLY);
  tree offset = emit_minus (&test, emit_convert (&test, sizetype, pointer),
                            emit_word (&test, chunk, CHUNK_MEMORY));
  emit_jump_if (&test, LT_EXPR, offset,
                emit_read (&test, number_word (chunk, CHUNK_SIZE)), target,
                USUALLY);
}

/* Go to where HALF is busy, if POINTER may be using it.  A pointer may be just
   past the end of its object.  Its high bytes may have been overwritten with a
   tag, so only the low ones count.  */

static void
emit_jump_if_used (struct emitter *code, const struct placed_storage *self,
                   struct half half, tree pointer)
{
  HOST_WIDE_INT low = start_of_half (self, half.index),
                high = start_of_half (self, half.index + 1);
  tree offset
      = emit_minus (code, emit_convert (code, sizetype, pointer), self->start);
  tree within = emit_minus (code, offset, size_int (low));
  emit_jump_if (code, LE_EXPR, emit_convert (code, uint32_type_node, within),
                build_int_cst (uint32_type_node, high - low), half.busy,
                EVENLY);
  if (half.chunks)
    emit_jump_if_reached (code, half.chunks, pointer, half.busy);
  if (!self->plan->is_linked)
    return;
  basic_block unused = new_label (code);
  emit_jump_if (code, LE_EXPR, offset, self->size, unused, USUALLY);
  emit_jump_if (code, EQ_EXPR, pointer, null_pointer_node, unused, EVENLY);
  if (half.chunks)
    emit_jump_if_in_chunk (code, half.other_chunks, pointer, unused);
  emit_goto (code, half.busy);
  code->block = unused;
}

static void
find_chunks_of_half (struct emitter *code, const struct placed_storage *self,
                     struct half *half)
{
  tree current = emit_read (code, self->chunk),
       other = emit_read (code, self->other_chunk);
  tree own = new_register (ptr_type_node, "own"),
       theirs = new_register (ptr_type_node, "theirs");
  emit_assign (code, own, other);
  emit_assign (code, theirs, current);
  struct emitter same = emit_if (code, EQ_EXPR, emit_read (code, self->half),
                                 size_int (half->index), EVENLY);
  emit_assign (&same, own, current);
  emit_assign (&same, theirs, other);
  half->chunks = emit_read (code, own);
  half->other_chunks = emit_read (code, theirs);
}

/* Turn to the half, if any, that none of the inputs of ANCHOR points into.  */

static void
emit_turn (struct emitter *code, const struct placed_storage *self,
           const gasm *anchor)
{
  emit_fence (code, self);
  basic_block done = new_label (code);
  for (int index = 0; index < 2; index++)
    {
      struct half half
          = { index, NULL_TREE, NULL_TREE, index ? done : new_label (code) };
      if (self->chunk)
        find_chunks_of_half (code, self, &half);
      for (unsigned i = 0; i < gimple_asm_ninputs (anchor); i++)
        emit_jump_if_used (
            code, self, half,
            emit_read (code, TREE_VALUE (gimple_asm_input_op (anchor, i))));
      if (self->chunk)
        {
          emit_give (code, self, half.chunks);
          emit_assign (code, self->other_chunk, half.other_chunks);
        }
      if (!self->mode.stops)
        emit_fresh_counts (code, self);
      emit_start (code, self, index);
      if (settings.poison)
        emit_overwrite (code, self->plan, self->variable,
                        size_int (start_of_half (self, index)),
                        size_int (start_of_half (self, index + 1)));
      emit_goto (code, done);
      code->block = half.busy;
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
                 marker.kind == MARKER_HOLD ? NO_FLOOR
                                            : emit_read (code, self->cursor));
}

const struct storage_operations region_operations
    = { declare, NULL, emit_open, reset, emit_close, mark };
