/* Letting GCC inline D's template instances.  */

#ifndef MEMOPT_LANGUAGES_D_TEMPLATES_H
#define MEMOPT_LANGUAGES_D_TEMPLATES_H

#include "ir/gcc.h"

/* The function that CALL names, or null.  GCC gives a weak one that may be
   inlined a local alias.  */
tree instance_called_by (const gcall *call);

/* Whether FUNCTION is an instance of druntime's template NAME.  */
bool is_runtime_template (tree function, const char *name);

/* Have the functions that their source marks as weak noted, from now on.  */
void watch_for_weak_functions (void);

/* If the current function is an instance, tell GCC that it may be inlined.  */
void allow_inlining (void);

#endif
