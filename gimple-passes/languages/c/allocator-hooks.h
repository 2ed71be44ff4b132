/* Calls of malloc and its kin through pointers.  */

#ifndef MEMOPT_LANGUAGES_C_ALLOCATOR_HOOKS_H
#define MEMOPT_LANGUAGES_C_ALLOCATOR_HOOKS_H

#include "ir/gcc.h"

/* Whether FUNCTION is one of those.  */
bool is_hookable (tree function);

/* Whether the initializer of VARIABLE names one.  */
bool refers_to_allocator (varpool_node *variable);

/* Give each call of the current function that is likely to be one a direct
   twin.  */
void call_hooks_directly (void);

/* Whether CALL is made only if its target is none of them.  */
bool is_other_than_allocator (const gcall *call);

/* Whether it is made only if a table of hooks has been changed.  */
bool depends_on_table (const gcall *call);

/* The number of that table, if the unit or partition has just one; else 0.  */
int only_hook_table (void);

#endif
