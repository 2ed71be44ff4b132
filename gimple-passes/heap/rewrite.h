/* Carrying out the decisions in one function.  */

#ifndef MEMOPT_REWRITE_H
#define MEMOPT_REWRITE_H

#include "heap/pins.h"
#include "heap/variants.h"

/* Rewrite the function of VARIANT, which still has its markers.  */
void rewrite_variant (const struct variants *variants,
                      const struct variant *variant, const struct pins *pins);

#endif
