/* Applying the edits of one version.  */

#ifndef MEMOPT_HEAP_REWRITE_EDITS_H
#define MEMOPT_HEAP_REWRITE_EDITS_H

#include "heap/plan/plan.h"

/* Rewrite the version at INDEX of PLAN.  NODES has the function of each
   version, with its anchors; the clones must be rewritten before their
   originals.  */
void apply_edits (const struct plan *plan, int index,
                  const vec<cgraph_node *> &nodes);

#endif
