/* Taking blocks from a region, and giving them back.

   Without chunks, a position is an offset from the region's start, so GCC can
   fold the tests.  With them it is an address, and the region's state is all
   in its header, where the helpers and a collector can see it.  */

#include "heap/rewrite/region.h"

#include "ir/fills.h"
#include "runtime/chunks.h"
#include "runtime/construct.h"

/* How often a request is expected not to fit.  */
#define OVERFLOW_CHANCE profile_probability::unlikely ()

tree
emit_state (struct emitter *code, tree state)
{
  return CONSTANT_CLASS_P (state) ? state : emit_read (code, state);
}

static bool
has_chunks (const struct placed_storage *self)
{
  return self->mode.chunks != NO_CHUNKS;
}

/* Return the position of POINTER, or go to ELSEWHERE if it is not in the
   current piece.  */

static tree
emit_position (struct emitter *code, const struct placed_storage *self,
               tree pointer, basic_block elsewhere)
{
  tree address = emit_convert (code, sizetype, pointer);
  tree base = has_chunks (self) ? emit_read (code, self->base) : self->start;
  tree offset = emit_binary (code, MINUS_EXPR, address, base);
  tree size = has_chunks (self) ? emit_binary (
                  code, MINUS_EXPR, emit_read (code, self->limit), base)
                                : emit_state (code, self->size);
  emit_jump_if (code, GE_EXPR, offset, size, elsewhere, OVERFLOW_CHANCE);
  return has_chunks (self) ? address : offset;
}

/* Return a block that goes to OWNED if POINTER is in an older piece, and else
   to OUTSIDE.  */

static basic_block
search_older_pieces (const struct emitter *at,
                     const struct placed_storage *self, tree pointer,
                     basic_block owned, basic_block outside)
{
  if (!has_chunks (self))
    return outside;
  struct emitter code = emitter_towards (at, owned);
  basic_block start = code.block;
  tree chunk = emit_read (&code, self->chunk);
  emit_jump_if (&code, EQ_EXPR, chunk, null_pointer_node, outside,
                profile_probability::even ());
  emit_jump_if (&code, EQ_EXPR,
                emit_call (&code, owns_helper (), chunk, pointer),
                integer_zero_node, outside, profile_probability::even ());
  return start;
}

static tree
owns (struct emitter *code, const struct space *space, tree pointer,
      basic_block outside)
{
  const struct placed_storage *self = (const struct placed_storage *)space;
  if (!has_chunks (self))
    return emit_position (code, self, pointer, outside);
  basic_block owned = new_label (code);
  tree position = emit_position (
      code, self, pointer,
      search_older_pieces (code, self, pointer, owned, outside));
  code->block = owned;
  return position;
}

static void
release (struct emitter *code, const struct space *space, tree block,
         basic_block outside)
{
  const struct placed_storage *self = (const struct placed_storage *)space;
  basic_block done = new_label (code);
  tree position
      = emit_position (code, self, block,
                       search_older_pieces (code, self, block, done, outside));
  if (!self->mode.gives_back)
    return;
  tree room = emit_read (code, block_room (block));
  emit_jump_if (code, NE_EXPR, emit_binary (code, PLUS_EXPR, position, room),
                emit_read (code, self->cursor), done,
                profile_probability::even ());
  emit_assign (
      code, self->cursor,
      emit_binary (code, MINUS_EXPR, position, size_int (BLOCK_HEADER_BYTES)));
  if (overwrites_dead_objects ())
    emit_memset (code, block, settings.poison ? POISON : 0, room);
}

/* Return the position for the block of REQUEST, if it is to come after FROM.
 */

static tree
emit_placement (struct emitter *code, const struct placed_storage *self,
                tree from, struct block_request request)
{
  if (request.is_sized)
    from = emit_binary (code, PLUS_EXPR, from, size_int (BLOCK_HEADER_BYTES));
  if (request.align <= BLOCK_ALIGN)
    return from;
  tree start = has_chunks (self) ? size_zero_node
                                 : emit_convert (code, sizetype, self->start);
  tree address = emit_binary (code, PLUS_EXPR, start, from);
  return emit_binary (code, MINUS_EXPR,
                      emit_round_up (code, address, request.align), start);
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

/* Go to FULL unless the current piece has ROOM at POSITION.  In a small
   address space, their sum could wrap.  */

static void
emit_room_test (struct emitter *code, const struct placed_storage *self,
                tree position, tree room, basic_block full)
{
  tree limit = emit_state (code, self->limit);
  if (has_chunks (self) && WORD_BYTES < (HOST_WIDE_INT)sizeof (uint64_t))
    emit_jump_if (
        code, LT_EXPR,
        emit_convert (code, ssizetype,
                      emit_binary (code, MINUS_EXPR, limit, position)),
        room, full, OVERFLOW_CHANCE);
  else
    emit_jump_if (code, GT_EXPR, emit_binary (code, PLUS_EXPR, position, room),
                  limit, full, OVERFLOW_CHANCE);
}

/* Return the address for the block of REQUEST: POSITION, or else a place in a
   new piece.  */

static tree
emit_spill (struct emitter *code, const struct placed_storage *self,
            tree position, struct block_request request, basic_block full)
{
  tree block = new_register (sizetype, "block");
  emit_assign (code, block, position);
  basic_block placed = new_label (code);
  struct emitter spill = emitter_towards (code, placed);
  emit_room_test (code, self, position, request.room, spill.block);
  tree bytes = emit_binary (&spill, PLUS_EXPR, request.room,
                            size_int (request.is_sized * BLOCK_HEADER_BYTES
                                      + request.align - BLOCK_ALIGN));
  tree cursor
      = emit_call_like (&spill, request.site, take_helper (self->mode.chunks),
                        self->start, bytes);
  emit_jump_if (&spill, EQ_EXPR, cursor, null_pointer_node, full,
                profile_probability::very_unlikely ());
  emit_assign (&spill, block,
               emit_placement (&spill, self,
                               emit_convert (&spill, sizetype, cursor),
                               request));
  code->block = placed;
  return emit_read (code, block);
}

static tree
take (struct emitter *code, const struct space *space,
      struct block_request request, basic_block full)
{
  const struct placed_storage *self = (const struct placed_storage *)space;
  tree position = emit_placement (
      code, self, emit_first_free (code, self, request), request);
  if (has_chunks (self))
    position = emit_spill (code, self, position, request, full);
  else
    emit_room_test (code, self, position, request.room, full);
  emit_assign (code, self->cursor,
               emit_binary (code, PLUS_EXPR, position, request.room));
  return has_chunks (self) ? emit_convert (code, ptr_type_node, position)
                           : emit_offset (code, self->start, position);
}

/* The room from POSITION to the first multiple of BLOCK_ALIGN that is BYTES or
   more away.  */

static tree
emit_room_from (struct emitter *code, tree position, tree bytes)
{
  tree end = emit_binary (code, PLUS_EXPR, position, bytes);
  return emit_binary (code, MINUS_EXPR, emit_round_up (code, end, BLOCK_ALIGN),
                      position);
}

/* A block reaches at least to the next multiple of BLOCK_ALIGN, and the last
   one can reach further.  The position may be anywhere in it.  */

static void
extend (struct emitter *code, const struct space *space,
        struct extension extension)
{
  const struct placed_storage *self = (const struct placed_storage *)space;
  tree room = emit_room_from (code, extension.position, extension.bytes);
  emit_jump_if (code, LE_EXPR, extension.new_bytes, room, extension.done,
                profile_probability::likely ());
  emit_jump_if (code, NE_EXPR,
                emit_binary (code, PLUS_EXPR, extension.position, room),
                emit_read (code, self->cursor), extension.blocked,
                profile_probability::unlikely ());
  tree new_room
      = emit_room_from (code, extension.position, extension.new_bytes);
  emit_room_test (code, self, extension.position, new_room,
                  has_chunks (self) ? extension.blocked : extension.full);
  emit_assign (code, self->cursor,
               emit_binary (code, PLUS_EXPR, extension.position, new_room));
  emit_goto (code, extension.done);
}

struct space
region_space (struct region_mode mode)
{
  return { mode.chunks == NO_CHUNKS ? largest_stack_object ()
                                    : settings.spill_limit,
           NULL_TREE,
           take,
           owns,
           release,
           extend };
}
