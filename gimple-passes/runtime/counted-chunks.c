/* Chunks from malloc and new.

   Each piece counts its blocks, and a chunk is freed in the place of the last
   of them.  So the program's own frees and destructors do the cleanup, on
   every way out, and nothing is kept outside the frame.  Only a small chunk
   that is the newest stays, until the blocks before it have been freed too.

   A chunk is four times the size of the piece before it.  A region thus has
   few, and the newest is most of them.  That keeps glibc from returning the
   memory to the system each time, which it does with twice its largest block.
   Past the sizes that it keeps at all, chunks grow by a quarter.  */

#include "runtime/counted-chunks.h"

#include "support/settings.h"

/* A chunk has room for at least so many blocks like its first.  */
#define MIN_BLOCKS 4

#define LARGEST_SPARE_CHUNK 8192
#define LARGEST_CHURNED_CHUNK (128 << 10)
#define LARGEST_FAST_STEP (12 << 20)

/* A region's chunks add up to less than so many times the newest.  */
#define SUM_OF_CHUNKS 4

/* A chunk that has served fewer blocks than one for so many of its bytes has
   not been worth it, and the region waits for the longer.  */
#define BYTES_FOR_A_BLOCK 128
#define WAIT_FOR_A_BLOCK 4

static void
emit_free (struct emitter *code, int kind, tree chunk)
{
  emit_chunk_overwrite (code, chunk);
  source_of_kind (kind)->emit_free (code, chunk,
                                    emit_word (code, chunk, CHUNK_SIZE));
}

/* Return the size for the chunk that is to follow the piece at HEADER, and is
   to start with a block of BYTES.  */

static tree
emit_next_size (struct emitter *code, tree header, tree bytes)
{
  tree piece = emit_piece_size (code, header);
  tree fast = emit_binary (code, MIN_EXPR,
                           emit_binary (code, MULT_EXPR, piece, size_int (3)),
                           size_int (LARGEST_FAST_STEP));
  tree slow = emit_binary (code, TRUNC_DIV_EXPR, piece, size_int (4));
  tree next = emit_binary (code, PLUS_EXPR, piece,
                           emit_binary (code, MAX_EXPR, fast, slow));
  tree blocks = emit_binary (code, MULT_EXPR, bytes, size_int (MIN_BLOCKS));
  tree size = emit_binary (code, PLUS_EXPR,
                           emit_binary (code, MAX_EXPR, next, blocks),
                           size_int (CHUNK_OVERHEAD));
  return emit_binary (code, MAX_EXPR, size, size_int (MIN_CHUNK_BYTES));
}

/* header->wait = SPENT;
   if ((header->chunk && 2 * header->live <= header->served)
       || size > counted_limit / 4)
     return NULL;
   chunk = malloc (size);
   return chunk ? link (header, chunk) : NULL;  */

static void
write_take (struct new_function *self, int kind)
{
  struct emitter *code = &self->code;
  tree header = self->parameters[0];
  TREE_NOTHROW (current_function_decl) = !source_of_kind (kind)->may_throw;
  emit_assign (code, region_wait (header), SPENT);
  struct emitter again
      = emit_if (code, NE_EXPR, emit_word (code, header, REGION_CHUNK),
                 size_zero_node, EVENLY);
  tree twice_live
      = emit_binary (&again, MULT_EXPR,
                     emit_read (&again, region_live (header)), size_int (2));
  emit_jump_if (&again, LE_EXPR, twice_live,
                emit_read (&again, region_served (header)), self->done,
                RARELY);
  tree size = emit_next_size (code, header, self->parameters[1]);
  emit_jump_if (code, GT_EXPR, size,
                size_int (settings.counted_limit / SUM_OF_CHUNKS), self->done,
                RARELY);
  tree chunk = emit_new_memory (code, kind, size, false, self->done);
  emit_assign (code, pointer_word (chunk, CHUNK_MEMORY), chunk);
  emit_assign (code, number_word (chunk, CHUNK_SIZE), size);
  emit_assign (code, self->result, emit_link (code, header, kind, chunk));
}

tree
counted_take_helper (int kind)
{
  return chunk_helper ("take", kind, search_type (), write_take);
}

/* Return how long the region at HEADER is to wait once CHUNK, its piece, has
   gone.  A loop may need one block more than the older piece has room for, and
   must not take a chunk in each round.  */

static tree
emit_wait_after (struct emitter *code, tree header, tree chunk)
{
  tree worth
      = emit_binary (code, TRUNC_DIV_EXPR, emit_word (code, chunk, CHUNK_SIZE),
                     size_int (BYTES_FOR_A_BLOCK));
  tree lacking
      = emit_convert (code, ssizetype,
                      emit_binary (code, MINUS_EXPR, worth,
                                   emit_read (code, region_served (header))));
  return emit_binary (code, MULT_EXPR,
                      emit_binary (code, MAX_EXPR, lacking, ssize_int (0)),
                      ssize_int (WAIT_FOR_A_BLOCK));
}

/* header->wait = FIRST_WAIT;
   if ((chunk = header->chunk)
       && (chunk->size > LARGEST_SPARE_CHUNK || !chunk->older.live))
     {
       *header = chunk->older, header->wait = wait_after (chunk);
       free (chunk);
       if (header->live)
         return;
     }
   header->cursor = start (header), header->served = 0;

   Of the older pieces, only the buffer can have no live block.  */

static void
write_empty (struct new_function *self, int kind)
{
  struct emitter *code = &self->code;
  tree header = self->parameters[0];
  emit_assign (code, region_wait (header), ssize_int (FIRST_WAIT));
  tree chunk = emit_read (code, pointer_word (header, REGION_CHUNK));
  basic_block rewind = new_label (code);
  struct emitter back
      = emit_if (code, NE_EXPR, chunk, null_pointer_node, RARELY, rewind);
  struct emitter small
      = emit_if (&back, LE_EXPR, emit_word (&back, chunk, CHUNK_SIZE),
                 size_int (LARGEST_SPARE_CHUNK), EVENLY);
  emit_jump_if (&small, NE_EXPR,
                emit_read (&small, region_live (emit_older (&small, chunk))),
                size_zero_node, rewind, EVENLY);
  tree wait = emit_wait_after (&back, header, chunk);
  emit_header_copy (&back, kind, header, emit_older (&back, chunk));
  emit_assign (&back, region_wait (header), wait);
  emit_free (&back, kind, chunk);
  emit_jump_if (&back, NE_EXPR, emit_read (&back, region_live (header)),
                size_zero_node, self->done, EVENLY);
  code->block = rewind;
  emit_assign (code, number_word (header, REGION_CURSOR),
               emit_piece_start (code, header));
  emit_assign (code, region_served (header), size_zero_node);
}

tree
empty_helper (int kind)
{
  return chunk_helper ("empty", kind, deallocator_type (), write_empty);
}

/* An old block is freed.  If new ones go on being made, they replace the old,
   and would only wander through the rest of a large chunk.  */

static void
emit_stop_of_churn (struct emitter *code, tree header)
{
  struct emitter large
      = emit_if (code, GT_EXPR, emit_piece_size (code, header),
                 size_int (LARGEST_CHURNED_CHUNK), EVENLY);
  emit_assign (&large, number_word (header, REGION_CURSOR),
               emit_word (&large, header, REGION_LIMIT));
  emit_assign (&large, region_wait (header), SPENT);
}

/* if ((newer = find (header->chunk, address)) && --newer->older.live == 0)
     {
       if ((dead = newer->next))
         newer->older = dead->older, free (dead);
       if (!header->live)
         empty (header);
     }
   return newer;  */

static void
write_leave (struct new_function *self, int kind)
{
  struct emitter *code = &self->code;
  tree header = self->parameters[0];
  tree newer
      = emit_call (code, find_helper (),
                   emit_read (code, pointer_word (header, REGION_CHUNK)),
                   self->parameters[1]);
  emit_assign (code, self->result, newer);
  emit_jump_if (code, EQ_EXPR, newer, null_pointer_node, self->done, EVENLY);
  emit_stop_of_churn (code, header);
  tree older = emit_older (code, newer);
  emit_jump_if (code, NE_EXPR, emit_addition (code, region_live (older), -1),
                ssize_int (0), self->done,
                profile_probability::very_likely ());
  tree dead = emit_read (code, pointer_word (newer, CHUNK_NEXT));
  struct emitter unlink
      = emit_if (code, NE_EXPR, dead, null_pointer_node, EVENLY);
  emit_header_copy (&unlink, kind, older, emit_older (&unlink, dead));
  emit_free (&unlink, kind, dead);
  emit_jump_if (code, NE_EXPR, emit_read (code, region_live (header)),
                size_zero_node, self->done, EVENLY);
  emit_call (code, empty_helper (kind), header);
}

tree
leave_helper (int kind)
{
  return chunk_helper ("leave", kind, search_type (), write_leave);
}

/* This only runs in a program that leaks a block, which must not cost it a
   chunk.  */

static void
write_give (struct new_function *self, int kind)
{
  struct list_loop loop = emit_list_loop (&self->code, self->parameters[0],
                                          CHUNK_NEXT * WORD_BYTES);
  emit_free (&loop.body, kind, loop.item);
}

tree
counted_give_helper (int kind)
{
  return chunk_helper ("give", kind, deallocator_type (), write_give);
}
