/* How much room a candidate needs, and for how long.  */

#ifndef MEMOPT_HEAP_PLAN_SIZES_H
#define MEMOPT_HEAP_PLAN_SIZES_H

#include "heap/plan/planner.h"

void measure_candidate (const struct planner *planner,
                        struct candidate *candidate);

/* Whether the object of A can still be alive when B is made.  */
bool survives_until (const struct planner *planner, const struct candidate *a,
                     const struct candidate *b);

#endif
