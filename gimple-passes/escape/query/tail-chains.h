/* Chains of tail calls.  */

#ifndef MEMOPT_ESCAPE_QUERY_TAIL_CHAINS_H
#define MEMOPT_ESCAPE_QUERY_TAIL_CHAINS_H

#include "escape/translate/program.h"

/* Whether TAIL_CALL, in the function CALLER, may start an endless chain of
   tail calls.  Such a chain overflows the stack if any of them becomes a call.
 */
bool may_start_endless_chain (const struct program *program,
                              const struct symbol *caller,
                              struct tail_call tail_call);

#endif
