/* The tail calls that promotion must leave as they are.  */

#ifndef MEMOPT_HEAP_PLAN_TAIL_CALLS_H
#define MEMOPT_HEAP_PLAN_TAIL_CALLS_H

#include "heap/plan/plan.h"

/* Fill in what PLANNER says of tail calls.  */
void find_tail_calls (struct planner *planner);

/* Whether CANDIDATE, which is measured, needs the frame at one of TAIL_CALLS.
 */
bool is_needed_at (const struct candidate *candidate,
                   const vec<int> &tail_calls);

#endif
