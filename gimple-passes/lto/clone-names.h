/* Letting the linker keep one of the equal clones that several link-time
   partitions have made.  */

#ifndef MEMOPT_LTO_CLONE_NAMES_H
#define MEMOPT_LTO_CLONE_NAMES_H

#include "heap/plan/plan.h"

/* Give the clones of PLAN, which are among NODES, names that say what they do,
   and make them COMDAT.  */
void make_clones_mergeable (const struct plan *plan,
                            const vec<cgraph_node *> &nodes);

#endif
