/* Where a call on a device may lead.  */

#ifndef MEMOPT_OFFLOAD_CALLS_H
#define MEMOPT_OFFLOAD_CALLS_H

#include "ir/gcc.h"

typedef hash_set<cgraph_node *> function_set;

/* Add to REACHED each function that may start in the same thread while CALL
   runs.  */
void find_reached (cgraph_edge *call, function_set *reached);

/* The function that VARIANT, a reference from the stand-in that GCC calls
   until it has chosen among the variants of a function, is to.  */
cgraph_node *function_named_by (const ipa_ref *variant);

/* Whether NODE may start in a thread that is already running it.  */
bool may_start_again (cgraph_node *node);

#endif
