/* The check behind MEMOPT_NO_HEAP.  */

#ifndef MEMOPT_CHECKS_NO_HEAP_H
#define MEMOPT_CHECKS_NO_HEAP_H

#include "heap/plan/plan.h"

/* Note which functions can still allocate, if any function must not, and why
   PLAN has left their sites on the heap.  This needs the whole call graph.  */
void find_allocating_functions (const struct plan *plan);

/* Report each call that may allocate in the current function, if it must not.
   All optimization is over.  */
void check_no_heap (void);

#endif
