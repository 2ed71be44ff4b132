/* Emitting code that fills and copies bytes.  */

#ifndef MEMOPT_IR_FILLS_H
#define MEMOPT_IR_FILLS_H

#include "ir/emitter.h"

void emit_memset (struct emitter *code, tree to, int byte, tree bytes);

/* The pointers may be null if BYTES is 0.  */
void emit_memmove (struct emitter *code, tree to, tree from, tree bytes);

#endif
