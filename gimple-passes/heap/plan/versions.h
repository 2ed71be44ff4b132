/* From the frames of a plan to its clones and their edits.  */

#ifndef MEMOPT_HEAP_PLAN_VERSIONS_H
#define MEMOPT_HEAP_PLAN_VERSIONS_H

#include "heap/plan/plan.h"

/* Give PLAN a version for each function that changes, and for each clone that
   those need.  */
void plan_versions (struct plan *plan);

#endif
