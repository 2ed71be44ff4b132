/* Instrumenting sites, for the argument "count".  That comes after planning,
   so the plan is the one that the program has without it.  */

#ifndef MEMOPT_HEAP_REWRITE_COUNTING_H
#define MEMOPT_HEAP_REWRITE_COUNTING_H

#include "heap/plan/plan.h"

/* Count the requests of the functions of PLAN and their clones, which are
   NODES, before the edits.  */
void count_requests (const struct plan *plan, const vec<cgraph_node *> &nodes);

/* Count the calls of allocators that are left after them.  */
void count_allocations (const struct plan *plan,
                        const vec<cgraph_node *> &nodes);

#endif
