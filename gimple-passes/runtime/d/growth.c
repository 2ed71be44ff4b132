/* Emitting "a ~= b" and "a.length = n".

   The slice is the only way to its array, so whatever follows it in its block
   is free for the taking.  A block reaches at least to the next multiple of
   BLOCK_ALIGN, and the last block of a region can reach further.  Failing
   both, the array moves.  druntime copies an array that is not the
   collector's, so the original call can take over at any time.  */

#include "runtime/d/growth.h"

#include "heap/rewrite/construct.h"

struct growing
{
  const struct request *request;
  const struct region *region;
  basic_block fallback;
  tree slice;           /* The address of the slice.  */
  tree pointer, length; /* What it was.  */
  tree bytes;           /* LENGTH in bytes.  */
  struct extent extent; /* What it is to be.  */
};

/* Return the new length, or go to the fallback if nothing is added.  */

static tree
emit_new_length (struct emitter *code, const struct growing *array)
{
  const struct request *request = array->request;
  profile_probability rarely = profile_probability::unlikely ();
  if (tree length = request_argument (request, ROLE_LENGTH))
    {
      emit_jump_if (code, GE_EXPR, array->length, length, array->fallback,
                    rarely);
      return length;
    }
  tree more = request_argument (request, ROLE_FIRST);
  more = emit_convert (code, sizetype,
                       more ? emit_read (code, slice_length (more))
                            : request_argument (request, ROLE_COUNT));
  emit_jump_if (code, GT_EXPR, more, size_int (largest_stack_object ()),
                array->fallback, rarely);
  tree length = emit_binary (code, PLUS_EXPR, array->length, more);
  emit_jump_if (code, EQ_EXPR, length, size_zero_node, array->fallback,
                rarely);
  return length;
}

/* Go to DONE if the array is in the region and can grow where it is, and to
   MOVE if it is there and cannot.  */

static void
emit_growth_in_place (struct emitter *code, const struct growing *array,
                      basic_block move, basic_block done)
{
  const struct region *region = array->region;
  basic_block elsewhere = split_edge (single_succ_edge (code->block));
  tree offset
      = emit_offset_in_region (code, region, array->pointer, elsewhere);
  tree block_end = emit_round_up (
      code, emit_binary (code, PLUS_EXPR, offset, array->bytes), BLOCK_ALIGN);
  tree new_end = emit_binary (code, PLUS_EXPR, offset, array->extent.bytes);
  emit_jump_if (code, LE_EXPR, new_end, block_end, done,
                profile_probability::likely ());
  emit_jump_if (code, NE_EXPR, block_end, emit_read (code, region->cursor),
                move, profile_probability::unlikely ());
  tree more = emit_binary (
      code, MINUS_EXPR, emit_round_up (code, new_end, BLOCK_ALIGN), block_end);
  emit_take (code, region, { more, BLOCK_ALIGN, NULL_TREE, NULL_TREE },
             array->fallback);
  redirect_edge_succ (single_succ_edge (code->block), done);
  code->block = elsewhere;
}

/* Return the block that the array is in once it has room.  */

static tree
emit_room (struct emitter *code, const struct growing *array, bool adopt)
{
  tree block = new_register (ptr_type_node, "array");
  emit_assign (code, block, array->pointer);
  basic_block done = split_edge (single_succ_edge (code->block));
  basic_block move = split_edge (single_succ_edge (code->block));
  emit_growth_in_place (code, array, move, done);
  if (!adopt)
    emit_jump_if (code, NE_EXPR, array->pointer, null_pointer_node,
                  array->fallback, profile_probability::even ());
  code->block = move;
  tree moved = emit_take (
      code, array->region,
      { array->extent.room, array->request->align, NULL_TREE, NULL_TREE },
      array->fallback);
  emit_memmove (code, moved, array->pointer, array->bytes);
  emit_assign (code, block, moved);
  code->block = done;
  return emit_read (code, block);
}

void
grow_in_region (const struct request *request, const struct region *region,
                bool adopt)
{
  struct detour detour = detour_around (request->call);
  struct emitter *code = &detour.code;
  struct growing array = {};
  array.request = request;
  array.region = region;
  array.fallback = detour.fallback;
  array.slice = request_argument (request, ROLE_BLOCK);
  tree length_field = memory_at (sizetype, array.slice, 0);
  tree pointer_field = memory_at (ptr_type_node, array.slice, WORD_BYTES);
  array.length = emit_read (code, length_field);
  array.pointer = emit_read (code, pointer_field);
  array.extent = emit_extent (code, request, emit_new_length (code, &array),
                              detour.fallback);
  array.bytes
      = emit_binary (code, MULT_EXPR, array.length, size_int (request->unit));

  tree block = emit_room (code, &array, adopt);
  tree tail = emit_offset (code, block, array.bytes);
  tree added = emit_binary (code, MINUS_EXPR, array.extent.bytes, array.bytes);
  if (tree more = request_argument (request, ROLE_FIRST))
    emit_memmove (code, tail, emit_read (code, slice_pointer (more)), added);
  else
    emit_fill (code, request, tail, added);
  emit_assign (code, length_field, array.extent.count);
  emit_assign (code, pointer_field, block);
  emit_result (&detour, request, block, array.extent);
}
