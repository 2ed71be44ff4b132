/* Which calls GCC might make tail calls.  */

#ifndef MEMOPT_SAFETY_TAIL_CALLS_H
#define MEMOPT_SAFETY_TAIL_CALLS_H

#include "ir/gcc.h"

/* Whether CALL, in the current function, may be a tail call once the function
   is optimized.  This errs toward yes.  */
bool may_be_tail_call (gcall *call);

/* Whether CALL could be one at all, however the code after it is folded.
 */
bool could_be_tail_call (gcall *call);

/* Whether CALL is of the current function itself.  */
bool is_self_call (const gcall *call);

/* Whether any call of the current function may become a tail call.  */
bool has_possible_tail_call (void);

#endif
