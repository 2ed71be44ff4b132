/* The reuse of freed blocks in a chunk from malloc or new.

   Such a chunk has a list of its freed blocks for each size, linked
   through their first words.  The lists go with the chunk, so it can be freed
   with its last block whatever is on them.  The buffer in the frame has
   none.  */

#ifndef MEMOPT_HEAP_CHUNKS_FREE_LISTS_H
#define MEMOPT_HEAP_CHUNKS_FREE_LISTS_H

#include "heap/chunks/chunks.h"

/* A larger block is not put in such a chunk.  */
#define LARGEST_LISTED_BYTES 1024

/* The lists follow the other words of their chunk.  */
#define FREE_LISTS (LARGEST_LISTED_BYTES / BLOCK_ALIGN)

/* Return the head of CHUNK's list for blocks of ROOM bytes.  Go to NONE if
   CHUNK is null or has no such list.  */
tree emit_free_list (struct emitter *code, tree chunk, tree room,
                     basic_block none);

/* Put BLOCK, which has ROOM, on its list in CHUNK, if there is one.  */
void emit_push (struct emitter *code, tree chunk, tree block, tree room);

/* Return a block from LIST, or go to EMPTY.  */
tree emit_pop (struct emitter *code, tree list, basic_block empty);

/* Empty all the lists of CHUNK.  */
void emit_empty_lists (struct emitter *code, tree chunk);

#endif
