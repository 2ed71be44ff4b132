/* heap/verify/ checks a plan against the invariants, from first principles.

   It sees the plan as data, and asks only escape/query/, safety/ and models/.
   It calls nothing of the planner's, so it cannot share a mistake of that;
   "make lint" sees to it.  */

#ifndef MEMOPT_HEAP_VERIFY_VERIFY_H
#define MEMOPT_HEAP_VERIFY_VERIFY_H

#include "heap/plan/plan.h"

/* What is wrong with a plan, and in which function.  TEXT is null if nothing
   is.  */
struct fault
{
  const char *text;
  const struct symbol *symbol;
};

/* The first checks what each version does with blocks and calls; the second,
   each frame's storage.  */
struct fault verify_versions (const struct plan *plan);
struct fault verify_frames (const struct plan *plan, struct stack *stack);

/* Under -fchecking: stop the compiler if the current function has more storage
   than its frame was granted, now that "direct" has added its own.  */
void verify_gain (void);

/* For the files of this folder: the storage at INDEX of the current function's
   frame.  */
struct checked_storage
{
  const struct program *program;
  const struct frame_plan *frame;
  const struct symbol *symbol;
  const struct points *points;
  const struct liveness *liveness;
  bool is_exempt; /* Whether the function must not use the heap.  */
  int index;
  const struct storage *storage;
  const char **fault; /* The first that has been found.  */
};

inline void
require (const struct checked_storage *self, bool holds, const char *fault)
{
  if (!holds && !*self->fault)
    *self->fault = fault;
}

/* marked-paths.c: whether the storage has a marker of KIND just before POINT.
 */
bool is_marked (const struct checked_storage *self, enum marker_kind kind,
                int point);

/* Return the points that control can reach from the statement at POINT without
   passing a marker of KIND for all levels, or an edge with one of the flags
   SKIPPED.  Set *RETURNS if it can leave the function so.  */
sbitmap points_until_marker (const struct checked_storage *self,
                             enum marker_kind kind, int point, int skipped,
                             bool *returns);

/* verify-collector.c: check that a collector sees of MEMBER what it did.  That
   is alive at the points LIFE.  */
void check_root (const struct checked_storage *self, struct member member,
                 const_sbitmap life);
void check_dead_block (const struct checked_storage *self,
                       struct member member);

/* verify-order.c: check the two kinds of storage that move or add a call of an
   allocator.  */
void check_cold_slot (const struct checked_storage *self,
                      struct member member);
void check_early_free (const struct checked_storage *self,
                       struct member member, const_sbitmap life);

#endif
