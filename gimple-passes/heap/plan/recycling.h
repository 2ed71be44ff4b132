/* Reusing a region in a loop that carries objects from one round to the next.
 */

#ifndef MEMOPT_HEAP_PLAN_RECYCLING_H
#define MEMOPT_HEAP_PLAN_RECYCLING_H

#include "heap/plan/planner.h"

/* Find the regions of the frame that can be recycled, and set their turns.  */
void plan_recycling (struct planner *planner);

#endif
