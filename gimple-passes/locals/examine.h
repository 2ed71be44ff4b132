/* The escape analysis, applied to local variables.

   GCC compiles callees before their callers, where it can.  Each leaves its
   facts in a program that is FOR_LOCALS.  They stay true however it is
   optimized afterwards, and are summarized when a caller first needs that.  So
   a function can be examined at any time, as it then is, with no other body in
   memory.  A callee that has not had its turn is taken to do the worst.  */

#ifndef MEMOPT_LOCALS_EXAMINE_H
#define MEMOPT_LOCALS_EXAMINE_H

#include "escape/query/liveness.h"
#include "support/verdicts.h"

/* The current function, analyzed.  A variable is named by its index in the
   symbol's translation.  */
struct frame
{
  const struct program *program;
  struct symbol symbol;
  struct points *points;
  struct liveness *liveness;
};

/* Whether the locals of the current function may be moved or merged.  */
bool can_rearrange_frame (void);

/* Leave a summary of the current function in PROGRAM, if anyone may need it.
 */
void summarize_for_callers (struct program *program);

/* Analyze the current function; return null if that is not possible.  */
struct frame *frame_new (struct program *program);
void frame_free (struct frame *frame);

/* Whether the analysis can tell all uses of VARIABLE.  */
struct verdict can_follow (const struct frame *frame, int variable);

/* Whether, besides, it needs no address of its own.  */
struct verdict can_share_address (const struct frame *frame, int variable);

/* Add to POINTS those that may write VARIABLE, other than to clobber it.  */
void find_writes (const struct frame *frame, int variable, vec<int> *points);

/* Make GCC forget the clobbers of VARIABLE that are through a pointer.  */
void forget_indirect_clobbers (const struct frame *frame, int variable);

#endif
