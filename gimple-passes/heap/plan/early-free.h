/* Freeing a block that is too large for the frame, once it is dead.  */

#ifndef MEMOPT_HEAP_PLAN_EARLY_FREE_H
#define MEMOPT_HEAP_PLAN_EARLY_FREE_H

#include "heap/plan/plan.h"
#include "ir/emitter.h"

/* What one copy of a function keeps for a storage of that kind.  */
struct early_free
{
  const struct model *model;
  /* Registers: the block, if it is large, and for one that is parked, its size
     or the count of collections when it was made.  */
  tree block, note;
  tree lot; /* The static variable that it is parked in, or null.  */
};

/* Add to the plan a disposal for each candidate that can have one.  */
void plan_early_frees (struct planner *planner);

struct early_free declare_early_free (const struct storage *storage);

/* Have REQUEST leave its block to EARLY_FREE, if it is large.  */
void note_large_block (const struct request *request,
                       const struct early_free *early_free);

/* Free or park the block of EARLY_FREE, if there is one.  */
void emit_early_free (struct emitter *code,
                      const struct early_free *early_free);

#endif
