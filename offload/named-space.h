/* Moving the accesses of an array to a named address space.  */

#ifndef MEMOPT_OFFLOAD_NAMED_SPACE_H
#define MEMOPT_OFFLOAD_NAMED_SPACE_H

#include "ir/gcc.h"

/* Whether each access of ARRAY is in the current function, is known to be of
   nothing else, and can be rewritten.  */
bool can_change_space (tree array);

/* Have each take its address for a number in SPACE.  The caller must then make
   the address of ARRAY that number.  */
void change_space (tree array, addr_space_t space);

#endif
