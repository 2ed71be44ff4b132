/* Where each storage comes into use, empties and goes out of use.  */

#ifndef MEMOPT_HEAP_PLAN_MARKERS_H
#define MEMOPT_HEAP_PLAN_MARKERS_H

#include "heap/plan/planner.h"

void plan_markers (struct planner *planner);

#endif
