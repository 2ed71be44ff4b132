/* The passes that take copies and aggregates out of frames.  */

#ifndef MEMOPT_SCALARS_PASSES_H
#define MEMOPT_SCALARS_PASSES_H

#include "ir/gcc.h"

/* Remove copies from the current function.  */
void forward_copies (void);

/* Move what can be moved of the current function's locals to registers.  */
void move_to_registers (void);

#endif
