/* Planning the frames of a unit.  */

#ifndef MEMOPT_HEAP_PLAN_FRAMES_H
#define MEMOPT_HEAP_PLAN_FRAMES_H

#include "safety/stack.h"
#include "heap/plan/plan.h"

/* Give PLAN a frame for each function that may be optimized, within the rooms
   that STACK offers.  */
void plan_frames (struct plan *plan, struct stack *stack);

/* The symbol that has the body of NODE, if its frame can be planned.  */
const struct symbol *planned_symbol (const struct program *program,
                                     const cgraph_node *node);

#endif
