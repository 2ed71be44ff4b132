/* Walking the operands of "a ~ b ~ c".

   More than two come in an array.  Where their number is in sight, each gets
   code of its own: GCC then folds the copy of a literal, and keeps the array
   out of memory.  The number is checked at run time, so a wrong guess would
   only leave the work to druntime.  */

#include "heap/rewrite/construct.h"

/* A slice, and a place for the code that deals with it.  If that place is in a
   loop, it stands for each slice in turn.  */
struct part
{
  struct emitter code;
  tree length, pointer;
};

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

/* Emit a walk over the slices that REQUEST joins, and add them to PARTS in
   order.  */

static void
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
          = emit_loop (code, emit_times (code, step, count), step);
      parts->safe_push (emit_part_at (&loop.body, first, loop.offset));
      return;
    }
  emit_jump_if (code, NE_EXPR, count, size_int (request->likely_parts),
                detour->fallback, ALMOST_NEVER);
  for (int i = 0; i < request->likely_parts; i++)
    parts->safe_push (emit_part_at (code, first, size_int (i * SLICE_BYTES)));
}

/* The lengths of slices that exist cannot add up to an overflow.  */

tree
emit_total_length (struct detour *detour, const struct request *request)
{
  tree total = new_register (sizetype, "length");
  emit_assign (&detour->code, total, size_zero_node);
  auto_vec<struct part> parts;
  emit_parts (detour, request, &parts);
  for (struct part &part : parts)
    emit_assign (
        &part.code, total,
        emit_plus (&part.code, part.length, emit_read (&part.code, total)));
  return emit_read (&detour->code, total);
}

/* Copy LENGTH elements from FROM to the register NEXT, and move that on.  */

static void
emit_append (struct emitter *code, const struct request *request, tree next,
             tree from, tree length)
{
  tree to = emit_read (code, next);
  tree bytes = emit_times (code, size_int (request->unit), length);
  emit_memmove (code, to, from, bytes);
  emit_assign (code, next, emit_offset (code, to, bytes));
}

void
emit_concatenation (struct detour *detour, const struct request *request,
                    tree block)
{
  struct emitter *code = &detour->code;
  tree next = new_register (ptr_type_node, "next");
  emit_assign (code, next, block);
  auto_vec<struct part> parts;
  emit_parts (detour, request, &parts);
  for (struct part &part : parts)
    emit_append (&part.code, request, next, part.pointer, part.length);
  if (keeps_spare_byte (request))
    emit_assign (code, memory_at (char_type_node, emit_read (code, next), 0),
                 integer_zero_node);
}
