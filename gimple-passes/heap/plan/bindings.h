/* The calls that a proof rests on, and whose callee the linker may replace. */

#ifndef MEMOPT_HEAP_PLAN_BINDINGS_H
#define MEMOPT_HEAP_PLAN_BINDINGS_H

#include "heap/plan/plan.h"

/* Set EDITS, by symbol, to the local bindings that the frames of PLAN need. */
void find_bindings (const struct plan *plan, vec<vec<struct edit>> *edits);

#endif
