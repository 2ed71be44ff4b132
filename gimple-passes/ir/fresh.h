/* Telling GCC of a block what it would have known from its allocator.  */

#ifndef MEMOPT_IR_FRESH_H
#define MEMOPT_IR_FRESH_H

#include "ir/emitter.h"

/* Return BLOCK, which is not null, as a pointer to a new object of BYTES that
   overlaps nothing.  Before its room is used for anything else, or its frame
   is left, the current function must pass a memory barrier or a call that is
   given the pointer.  */
tree emit_fresh (struct emitter *code, tree block, tree bytes);

/* Take the calls that say so out of the current function.  */
void remove_fresh_calls (void);

#endif
