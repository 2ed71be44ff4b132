/* Rewriting an access that may be to any of a few fixed places.  */

#ifndef MEMOPT_LOCALS_SCALARS_ALTERNATIVES_H
#define MEMOPT_LOCALS_SCALARS_ALTERNATIVES_H

#include "ir/gcc.h"

/* The access is to REFERENCE if the selector equals KEY.  */
struct alternative
{
  tree key, reference;
};

/* Replace the assignment STATEMENT by code that uses, for its operand at
   INDEX, the one of ALTERNATIVES that SELECTOR picks: the first if it picks
   none. They must all be parts of locals, so that any can be read and written
   back.  */
void expand_alternatives (gimple *statement, int index, tree selector,
                          const vec<struct alternative> &alternatives);

#endif
