/* Finding out, at run time, whether a hook is druntime's own.  */

#ifndef MEMOPT_HEAP_CHUNKS_REPLACED_HOOKS_H
#define MEMOPT_HEAP_CHUNKS_REPLACED_HOOKS_H

#include "ir/emitter.h"

/* Go to TARGET if the program has its own HOOK, or its own hook that
   druntime's would call.  */
void emit_jump_if_replaced (struct emitter *code, const char *hook,
                            basic_block target);

#endif
