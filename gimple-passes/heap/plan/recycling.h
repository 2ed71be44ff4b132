/* Reusing a region in a loop that carries objects from one round to the
   next.  */

#ifndef MEMOPT_HEAP_PLAN_RECYCLING_H
#define MEMOPT_HEAP_PLAN_RECYCLING_H

#include "heap/plan/plan.h"
#include "heap/rewrite/region.h"

/* Find the regions of the plan that can be recycled, and set their loops.  */
void plan_recycling (struct planner *planner);

/* Turn to the half of REGION, if any, that none of the ROOTS points into.  If
   LINKED, its objects point to one another.  */
void emit_recycling (struct emitter *code, const struct region *region,
                     const vec<tree> &roots, bool linked);

#endif
