/* Sharing out the room of a frame.  */

#ifndef MEMOPT_HEAP_PLAN_FRAME_BUDGET_H
#define MEMOPT_HEAP_PLAN_FRAME_BUDGET_H

#include "heap/plan/planner.h"

/* Give each candidate and each escaping site a storage, or refuse it.  */
void place_candidates (struct planner *planner);

#endif
