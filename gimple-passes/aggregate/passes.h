/* The passes that take copies and aggregates out of frames.  */

#ifndef MEMOPT_AGGREGATE_PASSES_H
#define MEMOPT_AGGREGATE_PASSES_H

#include "support/gcc.h"

/* This works on all functions, once inlining has been decided.  */
void forward_copies (void);

/* Move what can be moved of the current function's locals to registers.  */
void move_to_registers (void);

#endif
