/* Chains of tail calls.  */

#ifndef MEMOPT_ESCAPE_QUERY_TAIL_CHAINS_H
#define MEMOPT_ESCAPE_QUERY_TAIL_CHAINS_H

#include "escape/translate/program.h"

/* Whether JUMP, in the function CALLER, may start an endless chain of jumps.
   Such a chain overflows the stack if any of them becomes a call.  */
bool may_jump_forever (const struct program *program,
                       const struct symbol *caller, struct jump jump);

#endif
