/* Declaring the library functions that new code calls.  */

#ifndef MEMOPT_HEAP_REWRITE_HELPERS_H
#define MEMOPT_HEAP_REWRITE_HELPERS_H

#include "ir/gcc.h"
#include "models/model.h"

/* Return a new weak reference to the function NAME, of TYPE.  Unlike a weak
   declaration, it leaves the unit's own references to NAME as they are.  */
tree weak_reference (const char *name, tree type);

/* The declaration of the given HELPER of MODEL, or null if it has none.  A
   program may have only part of a collector, so the address of one that memopt
   names of its own accord may be null.  */
tree helper_function (const struct model *model, enum helper helper,
                      bool may_throw = false);

#endif
