/* Carrying out a plan, in three steps.  */

#ifndef MEMOPT_HEAP_REWRITE_REWRITE_H
#define MEMOPT_HEAP_REWRITE_REWRITE_H

#include "heap/plan/plan.h"

/* Set NODES to the function of each version of PLAN, and so make the clones.
 */
void create_versions (const struct plan *plan, vec<cgraph_node *> *nodes);

void rewrite_versions (const struct plan *plan,
                       const vec<cgraph_node *> &nodes);

/* Tell the user what has become of each block.  */
void remark_on_decisions (const struct plan *plan);

#endif
