/* Binding calls to the bodies that were analyzed.  */

#ifndef MEMOPT_HEAP_REWRITE_BINDING_H
#define MEMOPT_HEAP_REWRITE_BINDING_H

#include "ir/gcc.h"

/* Keep the linker from discarding NODE, and what is grouped with it.  */
void leave_comdat_group (symtab_node *node);

/* Return a name for the function NODE that the linker cannot rebind.  */
cgraph_node *local_name_for (cgraph_node *node);

/* Make CALL, of the current function, reach REPLACEMENT whenever it would have
   reached ORIGINAL.  If CERTAIN, that is always.  */
void retarget_call (gcall *call, tree original, tree replacement,
                    bool certain);

#endif
