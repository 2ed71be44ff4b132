/* Chunks: the parts of a region that are not in the frame.

   These return the helpers that work them, which are added to the unit when
   they are first asked for.  */

#ifndef MEMOPT_RUNTIME_CHUNKS_H
#define MEMOPT_RUNTIME_CHUNKS_H

#include "runtime/chunk-layout.h"

/* The words of a region's header.  Its current *piece* is its buffer in the
   frame, or else its newest chunk.  */
enum region_word
{
  REGION_CURSOR,
  REGION_LIMIT, /* The end of the piece.  */
  REGION_BASE,  /* Its start.  */
  REGION_CHUNK, /* Null if it has none.  */
  REGION_WORDS
};

/* cursor take (header, bytes): give the region a piece with that much room
   after its cursor, from a chunk of KIND.  Return null if it cannot have one.
 */
tree take_helper (int kind);

/* void give (chunk): give back that chunk, of KIND, and those before it.  */
tree give_helper (int kind);

/* bool owns (chunk, pointer): whether that points into a piece before the
 * chunk.  */
tree owns_helper (void);

/* bool reaches (chunk, pointer): whether that may point into or just past the
   chunk, which may be null, or one before it.  Only its low 32 bits count.  */
tree reaches_helper (void);

#endif
