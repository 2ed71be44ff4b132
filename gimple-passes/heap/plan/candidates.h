/* Which objects could live in the frame.  */

#ifndef MEMOPT_HEAP_PLAN_CANDIDATES_H
#define MEMOPT_HEAP_PLAN_CANDIDATES_H

#include "heap/plan/planner.h"

/* Fill in the candidates and the escaping sites of PLANNER, and refuse the
   other blocks that the function makes or is handed.  */
void find_candidates (struct planner *planner);

#endif
