/* locals/ has the passes on local variables.  copies/ lets a local share its
   bytes with the other side of a copy, or with constant data.  scalars/ moves
   to registers what GCC's SRA leaves in memory.  frame/ shrinks frames and
   opens tail calls.

   They need a function for which can_rearrange_frame holds.  None has a plan:
   each opens with what it proves, and asks safety/ about roots, the stack,
   tail calls and result slots.  */

#ifndef MEMOPT_LOCALS_LOCALS_H
#define MEMOPT_LOCALS_LOCALS_H

#include "escape/analysis.h"
#include "ir/emitter.h"
#include "safety/safety.h"

/* examine.c: the escape analysis, applied to local variables.

   GCC compiles callees before their callers, where it can.  Each leaves its
   facts in a program that is FOR_LOCALS.  They stay true however it is
   optimized afterwards, and are summarized when a caller first needs that.  So
   a function can be examined at any time, as it then is, with no other body in
   memory.  A callee that has not had its turn is taken to do the worst.  */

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

/* copies/ */

/* Remove copies from the current function.  LOCALS has its callees' summaries.
 */
void forward_copies (struct program *locals);

/* scalars/ */

/* Move what can be moved of the current function's locals to registers.  */
void move_to_registers (void);

/* Have GCC build SSA form, and propagate the addresses that have come to
   light.  */
void propagate_addresses (void);

bool has_scalarizable_slot (void);

/* Scalarize the current function, and return what is then to do.  */
unsigned scalarize_slots (void);

/* frame/ */

/* Turn the current function's allocas of constant size into locals.  */
void fix_allocas (void);

/* These work on the current function, just before GCC looks for tail calls.
   LOCALS has its callees' summaries.  */
void pass_results_on (void);
void end_lifetimes (struct program *locals);

/* This comes after GCC has found them, and after its last look at callees.  */
void pass_result_slots_on (void);

#endif
