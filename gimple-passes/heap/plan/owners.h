/* Objects whose fields keep others from the collector.  */

#ifndef MEMOPT_HEAP_PLAN_OWNERS_H
#define MEMOPT_HEAP_PLAN_OWNERS_H

#include "heap/plan/plan.h"

/* Let CANDIDATE, whose OBJECTS are live where they may be read, live as well
   for as long as a root holds it.  */
void extend_life_by_roots (const struct planner *planner,
                           struct candidate *candidate,
                           const vec<int> &objects);

/* Say which storage of the plan must be a root.  */
void plan_roots (struct planner *planner);

/* Keep in memory the roots that a promoted object leads to.  */
void keep_roots_in_memory (const struct planner *planner);

#endif
