/* The lists of a chunk's freed blocks.  */

#include "heap/chunks/chunks.h"

/* if (!chunk || room > LARGEST_LISTED_BYTES)
     goto none;
   chunk->lists[room / BLOCK_ALIGN - 1]  */

tree
emit_free_list (struct emitter *code, tree chunk, tree room, basic_block none)
{
  emit_jump_if (code, EQ_EXPR, chunk, null_pointer_node, none, EVENLY);
  emit_jump_if (code, GT_EXPR, room, size_int (LARGEST_LISTED_BYTES), none,
                RARELY);
  tree offset = emit_binary (code, EXACT_DIV_EXPR, room,
                             size_int (BLOCK_ALIGN / WORD_BYTES));
  return pointer_word (emit_offset (code, chunk, offset), CHUNK_WORDS - 1);
}

void
emit_push (struct emitter *code, tree chunk, tree block, tree room)
{
  basic_block done = new_label (code);
  tree list = emit_free_list (code, chunk, room, done);
  emit_assign (code, pointer_word (block, 0), emit_read (code, list));
  emit_assign (code, list, block);
  code->block = done;
}

tree
emit_pop (struct emitter *code, tree list, basic_block empty)
{
  tree block = emit_read (code, list);
  emit_jump_if (code, EQ_EXPR, block, null_pointer_node, empty, EVENLY);
  emit_assign (code, list, emit_read (code, pointer_word (block, 0)));
  return block;
}

void
emit_empty_lists (struct emitter *code, tree chunk)
{
  struct counted_loop loop = emit_loop (
      code, size_int (FREE_LISTS * WORD_BYTES), size_int (WORD_BYTES));
  tree list = emit_offset (&loop.body, chunk, loop.offset);
  emit_assign (&loop.body, pointer_word (list, CHUNK_WORDS),
               null_pointer_node);
}
