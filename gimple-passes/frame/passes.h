/* The passes that shrink frames and open tail calls.  Each works on the
   current function.  */

#ifndef MEMOPT_FRAME_PASSES_H
#define MEMOPT_FRAME_PASSES_H

#include "support/gcc.h"

/* These come just before GCC looks for tail calls.  */
void pass_results_on (void);
void end_lifetimes (void);

/* This comes after GCC has found them, and after its last look at callees.  */
void pass_result_slots_on (void);

#endif
