/* Objects that escape only on some paths.  */

#ifndef MEMOPT_HEAP_PLAN_PARTIAL_ESCAPE_H
#define MEMOPT_HEAP_PLAN_PARTIAL_ESCAPE_H

#include "heap/plan/planner.h"

/* If the block of REQUEST can start in the frame, and is likely enough to stay
   there, give the cold SLOT its aliases, uses and paths, and return true.  */
bool plan_partial_escape (const struct planner *planner,
                          const struct request *request, struct storage *slot);

/* Whether the code that CALL is moved across, by the plan for SLOT, cannot
   tell. This needs dominators.  */
bool is_delay_unnoticed (const struct points *points, const gcall *call,
                         const struct storage *slot);

#endif
