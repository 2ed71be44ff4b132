/* How much each frame may gain.  */

#ifndef MEMOPT_SAFETY_STACK_H
#define MEMOPT_SAFETY_STACK_H

#include "escape/translate/program.h"

struct stack_room
{
  HOST_WIDE_INT bytes;
  enum reason limit; /* Why there is no more.  */
  bool is_exempt; /* Whether "no-heap" frees it from the rules for chains. */
  bool is_reentered; /* By a cycle of calls that is in sight.  */
};

/* Returns how much of ROOM the frame of NODE takes.  */
typedef HOST_WIDE_INT (*stack_taker) (cgraph_node *node,
                                      struct stack_room room, void *data);

/* The chains of calls of the unit, by the solved PROGRAM.  */
struct stack *stack_new (struct program *program);
void stack_free (struct stack *self);

/* Start from frames that have gained nothing, and offer its room to each
   function, callees first, by calling TAKE with DATA.  */
void share_out_stack (struct stack *self, stack_taker take, void *data);

/* Leave what is then left to the calls of alloca.  */
void reserve_for_allocas (struct stack *self);

/* In the whole-program stage: set the bounds that the partitions must keep. */
void share_stack_bounds (struct program *program);

/* These answer from the time that stack_new is called.  */

/* Whether FUNCTION may be on the stack more than once.  */
bool may_be_reentered (tree function);

/* What the frame of NODE may gain short of a warning about its size.  */
HOST_WIDE_INT room_below_warning (cgraph_node *node);

/* What the current function's frame may gain besides the storage that it has
   been given.  */
HOST_WIDE_INT room_left_in_frame (void);

/* What is left of the current function's room for its calls of alloca.  */
struct stack_room room_for_allocas (void);

#endif
