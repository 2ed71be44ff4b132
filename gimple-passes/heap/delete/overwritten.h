/* Stores that are overwritten before anything can read them.  */

#ifndef MEMOPT_HEAP_DELETE_OVERWRITTEN_H
#define MEMOPT_HEAP_DELETE_OVERWRITTEN_H

#include "ir/emitter.h"

/* Whether STORE is overwritten before anything reads it, unless it overlaps
   one of the references that this adds to DOUBTS.  The addresses of those and
   of STORE's destination are known at the statement EARLIER.  */
bool is_overwritten (gimple *store, gimple *earlier, vec<tree> *doubts);

/* Go to TARGET if the references A and B overlap.  */
void emit_jump_if_overlap (struct emitter *code, tree a, tree b,
                           basic_block target);

#endif
