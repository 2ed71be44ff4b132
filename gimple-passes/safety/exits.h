/* Which statements may not end the ordinary way, and at which a collection may
   happen.  */

#ifndef MEMOPT_SAFETY_EXITS_H
#define MEMOPT_SAFETY_EXITS_H

#include "ir/gcc.h"

/* Note if the current function may wait for another thread with no call.  */
void note_synchronization (void);

/* Learn from the call graph, once inlining is decided and before it is carried
   out.  Until then, any function of the program may do the worst.  */
void find_non_local_exits (void);

/* Whether STATEMENT may throw, longjmp, or run code that does not return.  */
bool may_exit_non_locally (gimple *statement);

/* Whether STATEMENT may run a garbage collection, or wait for a thread that
   does.  */
bool may_collect (const gimple *statement);

/* Whether a call of NODE never does; and whether it may, whatever the
   functions that it calls by name do.  */
bool never_collects (cgraph_node *node);
bool collects_by_itself (cgraph_node *node);

/* Whether STATEMENT may change the table of hooks, or wait for a thread that
   does, if the table is as it started.  With several tables, any may.  */
bool may_change_table (const gimple *statement);

#endif
