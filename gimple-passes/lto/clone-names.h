/* Letting the linker keep one of the equal clones that several link-time
   partitions have made.  */

#ifndef MEMOPT_LTO_CLONE_NAMES_H
#define MEMOPT_LTO_CLONE_NAMES_H

#include "heap/plan/clones.h"

/* Give the clones, which are not rewritten yet, names that say what they do,
   and make them COMDAT.  */
void make_clones_mergeable (const struct clones *clones);

#endif
