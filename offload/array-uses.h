/* What a function does with one of its arrays.  */

#ifndef MEMOPT_OFFLOAD_ARRAY_USES_H
#define MEMOPT_OFFLOAD_ARRAY_USES_H

#include "ir/gcc.h"

struct array_uses
{
  tree array;
  /* The SSA names that are computed from its address, and so point into it.
   One that a PHI defines may point elsewhere too.  */
  mutable auto_bitmap versions;
  /* What names it or one of them, once each: those that define a pointer, and
     the others.  Clobbers are left out.  */
  auto_vec<gimple *> definitions, statements;
};

/* Fill in USES for ARRAY, a local of the current function.  */
void find_array_uses (tree array, struct array_uses *uses);

/* Whether OPERAND is one of the pointers, or an address in the array.  */
bool points_into (const struct array_uses *uses, tree operand);

/* Whether OPERAND is a reference to memory of the array.  */
bool refers_to (const struct array_uses *uses, tree operand);

/* Whether STATEMENT only compares or subtracts its operands.  */
bool compares_pointers (const gimple *statement);

#endif
