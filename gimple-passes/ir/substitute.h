/* Putting other memory in the place of a variable.  */

#ifndef MEMOPT_IR_SUBSTITUTE_H
#define MEMOPT_IR_SUBSTITUTE_H

#include "ir/gcc.h"

struct substitution
{
  tree variable;
  tree pointer; /* An SSA name or a constant address.  */
  HOST_WIDE_INT offset;
  unsigned align; /* What is known of POINTER + OFFSET, in bits.  */
  bool untyped;   /* Whether the memory may hold any type.  */
  /* If POINTER is not a constant, a statement after its definition that
     dominates all mentions of VARIABLE.  */
  gimple *anchor;
};

/* Make the current function use the memory that CHANGE describes wherever it
   names the variable.  The variable's clobbers go.  */
void substitute (const struct substitution *change);

/* Have a new local take the place of PARAMETER, which is in memory; return
   it.  */
tree copy_to_local (tree parameter);

#endif
