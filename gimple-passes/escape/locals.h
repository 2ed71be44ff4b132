/* The escape analysis, applied to local variables.

   The summaries of callees are made once, while all bodies are at hand, and
   stay true however those are optimized afterwards.  So a function can be
   examined at any later time, as it then is.  */

#ifndef MEMOPT_LOCALS_H
#define MEMOPT_LOCALS_H

#include "escape/liveness.h"

/* The current function, analyzed.  A variable is named by its index in the
   symbol's translation.  */
struct frame
{
  struct symbol symbol;
  struct points *points;
  struct liveness *liveness;
};

/* Summarize the functions to which FUNCTIONS may pass the address of a local.
 */
void summarize_callees (const vec<cgraph_node *> &functions);

/* Analyze the current function; return null if that is not possible.  */
struct frame *frame_new (void);
void frame_free (struct frame *frame);

/* Why the analysis cannot tell all uses of VARIABLE, or NO_TRAIL.  */
int refusal_to_follow (const struct frame *frame, int variable);

/* Why VARIABLE needs an address of its own, or NO_TRAIL.  */
int refusal_to_merge (const struct frame *frame, int variable);

/* Add to POINTS those that may write VARIABLE, other than to clobber it.  */
void find_writes (const struct frame *frame, int variable, vec<int> *points);

/* Remove the statements that may clobber VARIABLE through a pointer.  */
void remove_indirect_clobbers (const struct frame *frame, int variable);

#endif
