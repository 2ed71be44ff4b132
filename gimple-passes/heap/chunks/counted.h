/* The helpers for chunks from malloc and new.  KIND is such a kind.  */

#ifndef MEMOPT_HEAP_CHUNKS_COUNTED_H
#define MEMOPT_HEAP_CHUNKS_COUNTED_H

#include "heap/chunks/chunks.h"

/* The first wait of a region.  glibc keeps so many blocks of a size at hand,
   and a chunk costs several times as much as one of those.  */
#define FIRST_WAIT 7

/* cursor take (header, bytes, room): give the region a piece with that many
   bytes, for a block of that room, or else return null.  */
tree counted_take_helper (int kind);

/* void empty (header): the last block of the current piece has been freed.  */
tree empty_helper (int kind);

/* chunk leave (header, address, room): if the block at that address is in an
   older piece, free it.  Otherwise return null.  The room is 0 for a block
   that is sized.  */
tree leave_helper (int kind);

/* void give (chunk): free that chunk and the older ones.  */
tree counted_give_helper (int kind);

#endif
