/* A plan, in the dump of the current pass.  */

#ifndef MEMOPT_HEAP_PLAN_PLAN_DUMP_H
#define MEMOPT_HEAP_PLAN_PLAN_DUMP_H

#include "heap/plan/plan.h"

void dump_plan (const struct plan *plan);

#endif
