/* Which calls may not come back the ordinary way, and which may collect.  */

#ifndef MEMOPT_DEPARTURES_H
#define MEMOPT_DEPARTURES_H

#include "support/gcc.h"

/* Learn that from the call graph, once inlining is decided.  */
void find_departures (void);

/* Whether STATEMENT may throw, longjmp, or run code that does not return.  A
   plain abort does not count: nothing looks at memory after it.  */
bool may_depart (gimple *statement);

/* Whether STATEMENT may run a garbage collection.  */
bool may_collect (const gimple *statement);

/* Whether no caller of the current function would look at its result slot
   after a throw or a longjmp.  */
bool callers_ignore_unfinished_result (void);

/* Whether GCC may later put the local VARIABLE in its function's result
   slot.  */
bool may_become_result (tree variable);

#endif
