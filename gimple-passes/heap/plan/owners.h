/* Objects whose fields keep others from the collector.  */

#ifndef MEMOPT_HEAP_PLAN_OWNERS_H
#define MEMOPT_HEAP_PLAN_OWNERS_H

#include "heap/plan/planner.h"

/* Let CANDIDATE, whose OBJECTS are live where they may be read, live as well
   for as long as a root holds it.  */
void extend_life_by_roots (const struct planner *planner,
                           struct candidate *candidate,
                           const vec<int> &objects);

/* Say which storage of the frame must be a root, and keep in memory the roots
   that a promoted object leads to.  */
void plan_roots (struct planner *planner);

#endif
