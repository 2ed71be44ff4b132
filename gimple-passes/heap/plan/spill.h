/* Regions that go on in chunks.  */

#ifndef MEMOPT_HEAP_PLAN_SPILL_H
#define MEMOPT_HEAP_PLAN_SPILL_H

#include "heap/plan/planner.h"

/* The kind of chunk that CANDIDATE may be in, or NO_CHUNKS.  */
int chunks_for (const struct planner *planner,
                const struct candidate *candidate);

/* The kind of chunk that the frame's region is to have if its candidates have
   ROOM bytes among them, or NO_CHUNKS if they need none.  */
int choose_chunks (const struct planner *planner, HOST_WIDE_INT room);

/* Complete the mode of REGION, which has chunks and all its members.  */
void settle_mode (const struct planner *planner, struct storage *region);

/* How many of the AVAILABLE bytes REGION is to have in the frame, besides its
   header.  */
HOST_WIDE_INT size_of_buffer (const struct planner *planner,
                              const struct storage *region,
                              HOST_WIDE_INT available);

/* Whether the blocks of SYMBOL's OBJECT may be in a region with MODE.  */
bool suits_mode (const struct program *program, const struct symbol *symbol,
                 int object, struct region_mode mode);

#endif
