/* Carrying out the decisions in one function.  */

#ifndef MEMOPT_HEAP_REWRITE_REWRITE_H
#define MEMOPT_HEAP_REWRITE_REWRITE_H

#include "heap/rewrite/binding.h"
#include "heap/plan/clones.h"

/* Rewrite the function of CLONE, which still has its markers.  */
void rewrite_clone (const struct clones *clones, const struct clone *clone,
                    const struct pins *pins);

#endif
