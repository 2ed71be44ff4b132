/* A matrix is two blocks: the slices, which are scanned, and all the rows.
   Anything but two dimensions that are not empty is left to druntime.  */

#include "heap/rewrite/construct.h"

#define DIMENSIONS 2

/* Return the length at INDEX among LENGTHS, or go to FALLBACK if it is 0 or is
   too large whatever the other.  */

static tree
emit_dimension (struct emitter *code, const struct space *space, tree lengths,
                int index, basic_block fallback)
{
  tree length
      = emit_read (code, memory_at (sizetype, lengths, index * WORD_BYTES));
  emit_jump_if (code, GE_EXPR, emit_minus (code, length, size_one_node),
                size_int (space->largest), fallback, RARELY);
  return length;
}

void
construct_matrix (const struct request *request, const struct space *space)
{
  struct detour detour = detour_around (request->call);
  struct emitter *code = &detour.code;
  tree lengths = request_argument (request, ROLE_LENGTHS);
  emit_jump_if (code, NE_EXPR, emit_read (code, slice_length (lengths)),
                size_int (DIMENSIONS), detour.fallback, RARELY);
  lengths = emit_read (code, slice_pointer (lengths));
  struct extent whole = {};
  whole.count = emit_dimension (code, space, lengths, 0, detour.fallback);
  struct extent row
      = emit_extent (code, request, space,
                     emit_dimension (code, space, lengths, 1, detour.fallback),
                     detour.fallback);
  tree slice_size = size_int (SLICE_BYTES);
  tree stride = emit_round_up (code, row.room, request->align);
  tree most = size_int (space->largest);
  emit_jump_if (code, GT_EXPR, whole.count,
                emit_binary (code, TRUNC_DIV_EXPR, most,
                             emit_plus (code, stride, slice_size)),
                detour.fallback, RARELY);
  tree slices = emit_times (code, whole.count, slice_size);
  whole.room = emit_round_up (code, slices, BLOCK_ALIGN);
  struct block_request outer = block_request_for (request, whole.room);
  outer.kind = size_int (kind_of_same_source (chunk_kind_for (request), true));
  tree block = space->take (code, space, outer, detour.fallback);
  tree rows = emit_times (code, whole.count, stride),
       next = new_register (ptr_type_node, "row");
  emit_assign (code, next,
               space->take (code, space, block_request_for (request, rows),
                            detour.fallback));
  struct counted_loop loop = emit_loop (code, slices, slice_size);
  tree slice = emit_offset (&loop.body, block, loop.offset),
       elements = emit_read (&loop.body, next);
  emit_assign (&loop.body, memory_at (sizetype, slice, 0), row.count);
  emit_assign (&loop.body, memory_at (ptr_type_node, slice, WORD_BYTES),
               elements);
  emit_assign (&loop.body, next, emit_offset (&loop.body, elements, stride));
  emit_elements (&loop.body, request, elements, row.bytes);
  emit_result (&detour, request, block, whole);
}
