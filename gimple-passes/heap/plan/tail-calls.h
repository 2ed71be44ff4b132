/* The tail calls that promotion must leave as they are.  */

#ifndef MEMOPT_HEAP_PLAN_TAIL_CALLS_H
#define MEMOPT_HEAP_PLAN_TAIL_CALLS_H

#include "escape/query/stack.h"
#include "ir/points.h"

/* Calls are named by their points.  */
struct tail_calls
{
  auto_vec<int> required; /* Those that must stay tail calls.  */
  auto_vec<int> optional; /* Those that may be given up, for PRICE bytes.  */
  HOST_WIDE_INT price;
  /* Whether the function may end by calling itself.  GCC would make that a
     loop, which could carry the address of a slot past the end of its life. */
  bool has_self_call;
};

/* Fill in CALLS for SYMBOL, which is the current function and has ROOM.  */
void find_tail_calls (const struct program *program,
                      const struct symbol *symbol, const struct points *points,
                      struct stack_room room, struct tail_calls *calls);

/* Whether one of CALLS is at a point of LIVE or of TOUCHES.  */
bool is_needed_at (const_sbitmap live, const vec<int> &touches,
                   const vec<int> &calls);

#endif
