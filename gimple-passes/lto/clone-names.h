/* Letting the linker keep one of the equal variants that several link-time
   partitions have made.  */

#ifndef MEMOPT_LTO_CLONE_NAMES_H
#define MEMOPT_LTO_CLONE_NAMES_H

#include "heap/plan/clones.h"

/* Give the variants, which are not rewritten yet, names that say what they do,
   and make them COMDAT.  */
void make_variants_mergeable (const struct variants *variants);

#endif
