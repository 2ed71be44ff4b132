/* Freeing a block that is too large for the frame, once it is dead.  */

#ifndef MEMOPT_HEAP_PLAN_EARLY_FREE_H
#define MEMOPT_HEAP_PLAN_EARLY_FREE_H

#include "heap/plan/plan.h"
#include "ir/emitter.h"

/* What one copy of a function keeps for a storage of that kind.  */
struct disposal
{
  const struct model *model;
  /* Registers: the block, if it is large, and for one that is parked, its size
     or the count of collections when it was made.  */
  tree block, note;
  tree lot; /* The static variable that it is parked in, or null.  */
};

/* Add to the plan a disposal for each candidate that can have one.  */
void plan_disposals (struct planner *planner);

struct disposal declare_disposal (const struct storage *storage);

/* Have ALLOCATION leave its block to DISPOSAL, if it is large.  */
void note_large_block (const struct allocation *allocation,
                       const struct disposal *disposal);

/* Free or park the block of DISPOSAL, if there is one.  */
void emit_disposal (struct emitter *code, const struct disposal *disposal);

#endif
