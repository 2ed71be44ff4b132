/* Keeping trees from GCC's garbage collector between passes.  */

#ifndef MEMOPT_IR_KEPT_TREES_H
#define MEMOPT_IR_KEPT_TREES_H

#include "ir/gcc.h"

void register_roots (const char *plugin_name);

/* Keep NODE, which may be null, for the rest of the compilation; return it. */
tree keep_tree (tree node);

#endif
