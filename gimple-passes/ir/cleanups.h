/* Running code when an exception leaves the current function.  */

#ifndef MEMOPT_IR_CLEANUPS_H
#define MEMOPT_IR_CLEANUPS_H

#include "ir/gcc.h"

/* Whether STATEMENT may throw straight out of the function, past no landing
 * pad.  */
bool throws_past_function (gimple *statement);

/* Have CLEANUP run when one of STATEMENTS, which are such, throws.  It may
   use none of the locals that the function now has.  */
void add_cleanup (const vec<gimple *> &statements, gimple *cleanup);

/* Once exception handling is cleaned up: have those cleanups need no library
   that the function did not.  */
void settle_personality (void);

/* End the life of VARIABLE where CALL throws to a handler in this function. It
   would otherwise keep the calls after that from being tail calls.  */
void end_life_on_throw (gcall *call, tree variable);

#endif
