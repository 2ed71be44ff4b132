/* Carrying out the decisions in one function.  */

#ifndef MEMOPT_HEAP_REWRITE_REWRITE_H
#define MEMOPT_HEAP_REWRITE_REWRITE_H

#include "heap/rewrite/binding.h"
#include "heap/plan/clones.h"

/* Rewrite the function of VARIANT, which still has its markers.  */
void rewrite_variant (const struct variants *variants,
                      const struct variant *variant, const struct pins *pins);

#endif
