/* The functions of the unit, once inlining is decided.  */

#ifndef MEMOPT_IR_BODIES_H
#define MEMOPT_IR_BODIES_H

#include "ir/gcc.h"

/* Whether the body of NODE is compiled here, as a function of its own.  */
bool has_body (cgraph_node *node);

/* Bring in the body of NODE, with its inlining done.  */
void materialize (cgraph_node *node);

/* Whether NODE calls or names something that is private to its COMDAT group.
 */
bool uses_comdat_local (cgraph_node *node);

/* Add to USERS what calls SYMBOL, takes its address or is an alias of it.  */
void find_users (symtab_node *symbol, vec<symtab_node *> *users);

#endif
