/* Freeing a block that is too large for the frame, once it is dead.  */

#ifndef MEMOPT_HEAP_PLAN_LARGE_BLOCKS_H
#define MEMOPT_HEAP_PLAN_LARGE_BLOCKS_H

#include "heap/plan/planner.h"

/* Add an early free to the frame for each candidate that can have one.  */
void plan_early_frees (struct planner *planner);

/* Whether nothing can tell if MEMBER of SYMBOL, which is LIVE at some of the
   POINTS, is freed where it dies.  */
bool can_free_at_death (const struct symbol *symbol,
                        const struct points *points, struct member member,
                        const_sbitmap live);

#endif
