/* The functions of the unit, once inlining is decided.  */

#ifndef MEMOPT_BODIES_H
#define MEMOPT_BODIES_H

#include "support/gcc.h"

/* Whether the body of NODE is compiled here, as a function of its own.  */
bool has_body (cgraph_node *node);

/* Bring in the body of NODE, with its inlining done.  */
void materialize (cgraph_node *node);

/* Add to FOUND the symbols in WORK, what calls them or takes their address,
   and so on.  */
void find_users (vec<symtab_node *> *work, hash_set<symtab_node *> *found);

#endif
