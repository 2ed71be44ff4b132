/* Moving a dangling local to the collected heap.  */

#ifndef MEMOPT_CHECKS_RESCUE_H
#define MEMOPT_CHECKS_RESCUE_H

#include "ir/gcc.h"

/* VARIABLE is a local or a parameter of a function that is not yet
   optimized.  */
void rescue (tree variable);

/* The C and C++ front ends make "return &local" return null.  Undo that in
   FUNCTION, which is just parsed.  */
void restore_returned_addresses (tree function);

#endif
