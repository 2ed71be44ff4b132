/* Moving a dangling local to the collected heap.  */

#ifndef MEMOPT_CHECKS_RESCUE_H
#define MEMOPT_CHECKS_RESCUE_H

#include "ir/gcc.h"

/* VARIABLE is a local or a parameter of a function that is not yet
   optimized.  */
void rescue (tree variable);

#endif
