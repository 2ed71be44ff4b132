/* Which functions can be on the stack many times over.  */

#ifndef MEMOPT_RECURSION_H
#define MEMOPT_RECURSION_H

#include "escape/program.h"

/* Set in RECURSIVE the uid of each call-graph node that is on a cycle of
   direct calls and of those that PROGRAM, which may be null, has resolved.  */
void find_recursive_functions (const struct program *program,
                               bitmap recursive);

/* The most that a function on a cycle of calls may add to its frame.  */
#define RECURSIVE_BUDGET 64

/* Mark the declaration of each function that is on a cycle of direct calls,
   for the passes and partitions that no longer see the cycle.  */
void note_recursive_functions (void);
bool is_known_recursive (tree function);

/* Whether JUMP, in the function CALLER, may start an endless chain of jumps.
   Such a chain overflows the stack if any of them becomes a call.  */
bool may_jump_forever (const struct program *program,
                       const struct symbol *caller, struct jump jump);

#endif
