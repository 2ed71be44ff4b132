/* Arrays that can be in registers.  */

#ifndef MEMOPT_OFFLOAD_UNROLLING_H
#define MEMOPT_OFFLOAD_UNROLLING_H

#include "array-uses.h"

/* Whether each of USES is at a constant place once some short loops are
   unrolled.  If so, add those to LOOPS.  */
bool fits_registers (const struct array_uses *uses, vec<class loop *> *loops);

/* Have GCC unroll LOOPS completely.  */
void ask_for_unrolling (const vec<class loop *> &loops);

#endif
