/* Chunks from malloc and new.

   Each piece counts its blocks, and a chunk is freed in the place of the last
   of them.  So the program's own frees and destructors do the cleanup, on
   every way out, and nothing is kept outside the frame.  Only a small chunk
   that is the newest stays, until the blocks before it have been freed too.

   A chunk is four times the size of the piece before it.  A region thus has
   few, and the newest is most of them.  That keeps glibc from returning the
   memory to the system each time, which it does with twice its largest block.
   Past the sizes that it keeps at all, chunks grow by a quarter.

   Blocks are reused (free-lists.c), from the current piece.  When that
   is full, an older chunk that has many to reuse becomes the current piece
   again.  So a container whose nodes are replaced stops growing.  */

#include "heap/chunks/chunks.h"

/* A chunk has room for at least so many blocks like its first.  */
#define MIN_BLOCKS 4

#define LARGEST_SPARE_CHUNK 8192
#define LARGEST_FAST_STEP (12 << 20)

/* A region's chunks add up to less than so many times the newest.  */
#define SUM_OF_CHUNKS 4

/* A chunk that has served fewer blocks than one for so many of its bytes has
   not been worth it, and the region waits for the longer.  */
#define BYTES_FOR_A_BLOCK 128
#define WAIT_FOR_A_BLOCK 4

/* An older chunk is worth going back to if so many of its bytes are free, and
   one in so many.  Two sizes could otherwise send the region to and fro at
   each block, so it then waits a little before it moves on.  */
#define MIN_HOLE_BYTES 8192
#define BYTES_FOR_A_HOLE 8
#define WAIT_AFTER_GOING_BACK 16

/* A region takes another chunk only if one in so many of its bytes is in use.
 */
#define BYTES_FOR_A_LIVE_ONE 2

/* The type of a helper that takes a header, a number and a block's room.  */

static tree
block_helper_type (void)
{
  return build_function_type_list (ptr_type_node, ptr_type_node, sizetype,
                                   sizetype, NULL_TREE);
}

static void
emit_free (struct emitter *code, int kind, tree chunk)
{
  emit_chunk_overwrite (code, kind, chunk);
  emit_free_memory (code, kind, chunk, emit_word (code, chunk, CHUNK_SIZE));
}

/* Return the size for the chunk that is to follow a PIECE of that size, and is
   to start with a block of BYTES.  */

static tree
emit_next_size (struct emitter *code, tree piece, tree bytes)
{
  tree fast = emit_min (code, emit_times (code, piece, size_int (3)),
                        size_int (LARGEST_FAST_STEP));
  tree slow = emit_binary (code, TRUNC_DIV_EXPR, piece, size_int (4));
  tree next = emit_plus (code, piece, emit_max (code, fast, slow));
  tree blocks = emit_times (code, bytes, size_int (MIN_BLOCKS));
  tree size = emit_plus (code, emit_max (code, next, blocks),
                         size_int (CHUNK_OVERHEAD + FREE_LISTS * WORD_BYTES));
  return emit_max (code, size, size_int (MIN_CHUNK_BYTES));
}

/* Make the piece that NEWER describes, which is CHUNK, the current one.

     piece = newer->older, newer->older = chunk->older;
     chunk->older = *header, *header = piece;  */

static void
emit_going_back (struct emitter *code, int kind, tree header, tree newer,
                 tree chunk)
{
  for (int word = 0; word < header_words (kind); word++)
    {
      tree own = pointer_word (header, word),
           newers = pointer_word (newer, CHUNK_OLDER + word),
           chunks = pointer_word (chunk, CHUNK_OLDER + word);
      tree piece = emit_read (code, newers);
      emit_assign (code, newers, emit_read (code, chunks));
      emit_assign (code, chunks, emit_read (code, own));
      emit_assign (code, own, piece);
    }
  emit_no_gap (code, chunk);
  emit_assign (code, region_wait (header), ssize_int (WAIT_AFTER_GOING_BACK));
}

/* Registers that sum up the pieces of a region.  */
struct totals
{
  tree largest, size, live;
};

static void
emit_totals (struct emitter *code, struct totals totals, tree header)
{
  tree size = emit_piece_size (code, header);
  emit_count (code, totals.largest, MAX_EXPR, size);
  emit_count (code, totals.size, PLUS_EXPR, size);
  emit_count (code, totals.live, PLUS_EXPR,
              emit_read (code, region_live (header)));
}

/* Go to NO unless the older piece at OLDER is a chunk with many blocks to
   reuse, some of which have ROOM.  Return that chunk.  */

static tree
emit_test_for_holes (struct emitter *code, tree older, tree room,
                     basic_block no)
{
  tree size = emit_piece_size (code, older);
  tree holes = emit_minus (code, size, emit_read (code, region_live (older)));
  tree share
      = emit_binary (code, TRUNC_DIV_EXPR, size, size_int (BYTES_FOR_A_HOLE));
  emit_jump_if (code, LT_EXPR, holes,
                emit_max (code, share, size_int (MIN_HOLE_BYTES)), no, EVENLY);
  tree chunk = emit_read (code, pointer_word (older, REGION_CHUNK));
  tree list = emit_free_list (code, chunk, room, no);
  emit_jump_if (code, EQ_EXPR, emit_read (code, list), null_pointer_node, no,
                EVENLY);
  return chunk;
}

/* Go back to an older chunk that has blocks of ROOM to reuse, and then to
   DONE.  Otherwise return the totals.

     for (newer = header->chunk; newer; newer = newer->next)
       if (header->live && has_holes (newer->older, room))
         go back, goto done;  */

static struct totals
emit_search_for_holes (struct emitter *code, int kind, tree header, tree room,
                       basic_block done)
{
  struct totals totals;
  for (tree *total : { &totals.largest, &totals.size, &totals.live })
    emit_assign (code, *total = new_register (sizetype, "total"),
                 size_zero_node);
  emit_totals (code, totals, header);
  struct list_loop loop = emit_list_loop (
      code, emit_read (code, pointer_word (header, REGION_CHUNK)),
      CHUNK_NEXT * WORD_BYTES);
  struct emitter *each = &loop.body;
  tree older = emit_older (each, loop.item);
  emit_totals (each, totals, older);
  basic_block next = new_label (each);
  emit_jump_if (each, EQ_EXPR, emit_read (each, region_live (header)),
                size_zero_node, next, RARELY);
  tree chunk = emit_test_for_holes (each, older, room, next);
  emit_going_back (each, kind, header, loop.item, chunk);
  emit_goto (each, done);
  return totals;
}

/* header->wait = SPENT;
   if (an older chunk has such blocks)
     return go back, NULL;
   if ((header->chunk && 2 * total live < total size)
       || size > counted_limit / 4)
     return NULL;
   chunk = malloc (size);
   return chunk ? link (header, chunk) : NULL;  */

static void
write_counted_take (struct new_function *self, int kind)
{
  struct emitter *code = &self->code;
  tree header = self->parameters[0];
  TREE_NOTHROW (current_function_decl) = kind != NEW_CHUNKS;
  emit_assign (code, region_wait (header), SPENT);
  struct totals totals = emit_search_for_holes (
      code, kind, header, self->parameters[2], self->done);
  struct emitter again
      = emit_if (code, NE_EXPR, emit_word (code, header, REGION_CHUNK),
                 size_zero_node, EVENLY);
  tree allowed = emit_times (&again, emit_read (&again, totals.live),
                             size_int (BYTES_FOR_A_LIVE_ONE));
  emit_jump_if (&again, LT_EXPR, allowed, emit_read (&again, totals.size),
                self->done, RARELY);
  tree size = emit_next_size (code, emit_read (code, totals.largest),
                              self->parameters[1]);
  emit_jump_if (code, GT_EXPR, size,
                size_int (settings.counted_limit / SUM_OF_CHUNKS), self->done,
                RARELY);
  tree chunk = emit_new_memory (code, kind, size, false, self->done);
  emit_assign (code, pointer_word (chunk, CHUNK_MEMORY), chunk);
  emit_assign (code, number_word (chunk, CHUNK_SIZE), size);
  emit_empty_lists (code, chunk);
  emit_assign (code, self->result, emit_link (code, header, kind, chunk));
}

tree
counted_take_helper (int kind)
{
  return chunk_helper ("take", kind, block_helper_type (), write_counted_take);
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
  tree lacking = emit_convert (
      code, ssizetype,
      emit_minus (code, worth, emit_read (code, region_served (header))));
  return emit_times (code, emit_max (code, lacking, ssize_int (0)),
                     ssize_int (WAIT_FOR_A_BLOCK));
}

/* Take the cursor back to the start of a piece that has no live block.  A
   chunk that has much room left goes on with its lists instead, and so to
   DONE: it costs too much to empty them for each block.  */

static void
emit_starting_over (struct emitter *code, tree header, basic_block done)
{
  tree chunk = emit_read (code, pointer_word (header, REGION_CHUNK)),
       start = emit_piece_start (code, header);
  struct emitter listed
      = emit_if (code, NE_EXPR, chunk, null_pointer_node, RARELY);
  tree used = emit_minus (&listed, emit_word (&listed, header, REGION_CURSOR),
                          start);
  emit_jump_if (&listed, LT_EXPR, emit_times (&listed, used, size_int (2)),
                emit_piece_size (&listed, header), done, EVENLY);
  emit_empty_lists (&listed, chunk);
  emit_assign (code, number_word (header, REGION_CURSOR), start);
  emit_assign (code, region_served (header), size_zero_node);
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
   start over;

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
  emit_starting_over (code, header, self->done);
}

tree
empty_helper (int kind)
{
  return chunk_helper ("empty", kind, deallocator_type (), write_empty);
}

/* Put BLOCK on its list in CHUNK, and return the bytes that it has taken.
   ROOM is 0 if it is sized.  */

static tree
emit_listing (struct emitter *code, tree chunk, tree block, tree room)
{
  tree known = new_register (sizetype, "room"),
       bytes = new_register (sizetype, "bytes");
  for (tree each : { known, bytes })
    emit_assign (code, each, room);
  struct emitter sized = emit_if (code, EQ_EXPR, room, size_zero_node, EVENLY);
  tree own = emit_read (&sized, block_room (block));
  emit_assign (&sized, known, own);
  emit_assign (&sized, bytes,
               emit_plus (&sized, own, size_int (BLOCK_HEADER_BYTES)));
  emit_push (code, chunk, block, emit_read (code, known));
  return emit_read (code, bytes);
}

/* if ((newer = find (header->chunk, address)))
     push (newer->next, address, room);
   if (newer && (newer->older.live -= bytes) == 0)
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
  tree dead = emit_read (code, pointer_word (newer, CHUNK_NEXT));
  tree block = emit_convert (code, ptr_type_node, self->parameters[1]),
       bytes = emit_listing (code, dead, block, self->parameters[2]);
  tree older = emit_older (code, newer);
  emit_jump_if (code, NE_EXPR,
                emit_count (code, region_live (older), MINUS_EXPR, bytes),
                ssize_int (0), self->done, ALMOST_ALWAYS);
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
  return chunk_helper ("leave", kind, block_helper_type (), write_leave);
}

/* This only runs in a program that leaks a block, which must not cost it a
   chunk.  */

static void
write_counted_give (struct new_function *self, int kind)
{
  struct list_loop loop = emit_list_loop (&self->code, self->parameters[0],
                                          CHUNK_NEXT * WORD_BYTES);
  emit_free (&loop.body, kind, loop.item);
}

tree
counted_give_helper (int kind)
{
  return chunk_helper ("give", kind, deallocator_type (), write_counted_give);
}
