/* Objects that escape only on some paths.  */

#ifndef MEMOPT_HEAP_PLAN_PARTIAL_ESCAPE_H
#define MEMOPT_HEAP_PLAN_PARTIAL_ESCAPE_H

#include "heap/plan/plan.h"

/* Whether the block of REQUEST, in the function that PLANNER plans, can
   start in the frame and is likely enough to stay there.  If so, add the
   points of its uses to USES.  */
bool escapes_coldly (const struct planner *planner,
                     const struct request *request, vec<int> *uses);

/* Start the block of REQUEST in SLOT, and move it to the heap where it
   escapes.  The current function is SYMBOL's or a copy, and is not rewritten
   yet.  */
void promote_until_escape (const struct program *program,
                           const struct symbol *symbol,
                           const struct request *request, tree slot);

#endif
