/* Which functions can be on the stack many times over.  */

#ifndef MEMOPT_RECURSION_H
#define MEMOPT_RECURSION_H

#include "escape/program.h"

/* Set in RECURSIVE the uid of each call-graph node that is on a cycle of
   direct calls and of those that PROGRAM, which may be null, has resolved.  */
void find_recursive_functions (const struct program *program,
                               bitmap recursive);

/* Whether JUMP, in the function CALLER, may start an endless chain of jumps.
   Such a chain overflows the stack if any of them becomes a call.  */
bool may_jump_forever (const struct program *program,
                       const struct symbol *caller, struct jump jump);

#endif
