/* Checking a plan against the analysis.  */

#ifndef MEMOPT_HEAP_VERIFY_VERIFY_H
#define MEMOPT_HEAP_VERIFY_VERIFY_H

#include "heap/plan/plan.h"

/* What is wrong with a plan, and in which function.  TEXT is null if nothing
 * is.  */
struct fault
{
  const char *text;
  const struct symbol *symbol;
};

/* These take nothing from the planner but PLAN.  The first checks what each
   version does with blocks and calls; the second, where each frame's storage
   is open and how large it is.  */
struct fault verify_versions (const struct plan *plan);
struct fault verify_frames (const struct plan *plan, struct stack *stack);

#endif
