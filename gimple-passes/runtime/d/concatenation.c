/* Walking the operands of "a ~ b ~ c".

   More than two come in an array.  Where their number is in sight, each gets
   code of its own: GCC then folds the copy of a literal, and keeps the array
   out of memory.  The number is checked at run time, so a wrong guess would
   only leave the work to druntime.  */

#include "runtime/d/concatenation.h"

#define SLICE_BYTES (2 * WORD_BYTES)

tree
slice_length (tree slice)
{
  return part_of (size_type_node, slice, 0);
}

tree
slice_pointer (tree slice)
{
  return part_of (ptr_type_node, slice, WORD_BYTES);
}

/* Read LENGTH and POINTER, and leave an empty block for the part's code.  */

static struct part
emit_part (struct emitter *code, tree length, tree pointer)
{
  length = emit_read (code, length);
  pointer = emit_read (code, pointer);
  struct part part = { *code, length, pointer };
  code->block = split_edge (single_succ_edge (code->block));
  return part;
}

static struct part
emit_part_at (struct emitter *code, tree first, tree offset)
{
  tree slice = emit_offset (code, first, offset);
  return emit_part (code, memory_at (sizetype, slice, 0),
                    memory_at (ptr_type_node, slice, WORD_BYTES));
}

void
emit_parts (struct detour *detour, const struct request *request,
            vec<struct part> *parts)
{
  struct emitter *code = &detour->code;
  for (enum role role : { ROLE_FIRST, ROLE_SECOND })
    if (tree slice = request_argument (request, role))
      parts->safe_push (
          emit_part (code, slice_length (slice), slice_pointer (slice)));
  tree array = request_argument (request, ROLE_PARTS);
  if (!array)
    return;
  tree count = emit_read (code, slice_length (array));
  tree first = emit_read (code, slice_pointer (array));
  if (!request->likely_parts)
    {
      tree step = size_int (SLICE_BYTES);
      struct counted_loop loop
          = emit_loop (code, emit_binary (code, MULT_EXPR, step, count), step);
      parts->safe_push (emit_part_at (&loop.body, first, loop.offset));
      return;
    }
  emit_jump_if (code, NE_EXPR, count, size_int (request->likely_parts),
                detour->fallback, profile_probability::very_unlikely ());
  for (int i = 0; i < request->likely_parts; i++)
    parts->safe_push (emit_part_at (code, first, size_int (i * SLICE_BYTES)));
}
