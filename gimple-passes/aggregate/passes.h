/* The passes that take copies and aggregates out of frames.  */

#ifndef MEMOPT_AGGREGATE_PASSES_H
#define MEMOPT_AGGREGATE_PASSES_H

#include "support/gcc.h"

/* Remove copies from the current function.  */
void forward_copies (void);

/* Move what can be moved of the current function's locals to registers.  */
void move_to_registers (void);

#endif
