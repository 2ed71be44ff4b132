/* frame/ shrinks frames and opens tail calls.

   It needs a function for which can_rearrange_frame holds.  It guarantees that
   no frame gains more than its room, and that no root loses its slot or its
   frame while a collection may happen.  */

#ifndef MEMOPT_LOCALS_FRAME_FRAME_H
#define MEMOPT_LOCALS_FRAME_FRAME_H

#include "escape/translate/program.h"

/* Turn the current function's allocas of constant size into locals.  */
void fix_allocas (void);

/* These work on the current function, just before GCC looks for tail calls.
   LOCALS has its callees' summaries.  */
void pass_results_on (void);
void end_lifetimes (struct program *locals);

/* This comes after GCC has found them, and after its last look at callees.  */
void pass_result_slots_on (void);

#endif
