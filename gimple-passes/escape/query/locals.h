/* The escape analysis, applied to local variables.

   GCC compiles callees before their callers, where it can.  Each leaves a
   summary, which stays true however it is optimized afterwards.  So a function
   can be examined at any time, as it then is, with no other body in memory.  A
   callee that has not had its turn is taken to do the worst.  */

#ifndef MEMOPT_ESCAPE_QUERY_LOCALS_H
#define MEMOPT_ESCAPE_QUERY_LOCALS_H

#include "escape/query/liveness.h"

/* The current function, analyzed.  A variable is named by its index in the
   symbol's translation.  */
struct frame
{
  struct symbol symbol;
  struct points *points;
  struct liveness *liveness;
};

/* Whether the locals of the current function may be moved or merged.  */
bool can_rearrange_frame (void);

/* Leave a summary of the current function, if anyone may need it.  */
void summarize_for_callers (void);

/* Analyze the current function; return null if that is not possible.  */
struct frame *frame_new (void);
void frame_free (struct frame *frame);

/* Why the analysis cannot tell all uses of VARIABLE, or NO_PATH.  */
int refusal_to_follow (const struct frame *frame, int variable);

/* Why VARIABLE needs an address of its own, or NO_PATH.  */
int refusal_to_merge (const struct frame *frame, int variable);

/* Add to POINTS those that may write VARIABLE, other than to clobber it.  */
void find_writes (const struct frame *frame, int variable, vec<int> *points);

/* Remove the statements that may clobber VARIABLE through a pointer.  */
void remove_indirect_clobbers (const struct frame *frame, int variable);

#endif
