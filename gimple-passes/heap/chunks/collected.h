/* The helpers for chunks from a collector.  KIND is such a kind.  */

#ifndef MEMOPT_HEAP_CHUNKS_COLLECTED_H
#define MEMOPT_HEAP_CHUNKS_COLLECTED_H

#include "heap/chunks/chunks.h"

/* The size of the largest block that a chunk of KIND may have.  */
HOST_WIDE_INT largest_collected_block (int kind);

/* cursor take (header, bytes): give the region a piece with that much room, or
   else return null.  */
tree collected_take_helper (int kind);

/* void give (chunk): keep that chunk for the thread's next region, and leave
   the older ones to the collector.  This calls no allocator.  */
tree collected_give_helper (int kind);

#endif
