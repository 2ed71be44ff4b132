/* Reading the initializers of static variables.  */

#ifndef MEMOPT_IR_INITIALIZERS_H
#define MEMOPT_IR_INITIALIZERS_H

#include "ir/gcc.h"

/* A scalar or string that is not zero, at OFFSET bytes into a variable.  */
struct initial_field
{
  HOST_WIDE_INT offset, size;
  tree value;
};

/* Put the fields of VARIABLE's initializer in FIELDS.  Return false if it is
   not known or has more than LIMIT.  This does not ask whether the variable
   still holds them at run time.  */
bool read_initializer (tree variable, vec<struct initial_field> *fields,
                       unsigned limit);

/* The value at OFFSET among FIELDS; null stands for zero.  */
tree initial_value_at (const vec<struct initial_field> &fields,
                       HOST_WIDE_INT offset);

/* If ADDRESS is a constant offset from a variable or function, return that and
   set *OFFSET.  */
tree addressed_decl (tree address, HOST_WIDE_INT *offset);

/* Whether new code may mention DECL, which an initializer names.  It may be
   private to another link-time partition.  */
bool can_refer_to (tree decl);

/* Let every link-time partition read VARIABLE's initializer.  */
void share_initializer (tree variable);

#endif
