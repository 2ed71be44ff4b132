/* Where the life of a local starts.  GIMPLE does not say.  */

#ifndef MEMOPT_CHECKS_SCOPES_H
#define MEMOPT_CHECKS_SCOPES_H

#include "ir/mentions.h"

/* Return a place that comes before every mention of LOCAL, and that is
   reached only while it holds nothing; its point is 0 if the variable is never
   named.  This needs dominators.  */
struct crossing find_scope_start (const struct points *points,
                                  const struct local *local);

#endif
