/* Copying a function, so that it can take a region.  */

#ifndef MEMOPT_HEAP_REWRITE_CLONES_H
#define MEMOPT_HEAP_REWRITE_CLONES_H

#include "ir/gcc.h"

cgraph_node *create_clone (cgraph_node *node);

#endif
