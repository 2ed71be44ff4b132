/* The tail calls that promotion must leave as they are.  */

#ifndef MEMOPT_HEAP_PLAN_KEPT_CALLS_H
#define MEMOPT_HEAP_PLAN_KEPT_CALLS_H

#include "safety/stack.h"
#include "ir/points.h"

/* Calls are named by their points.  */
struct tail_calls
{
  auto_vec<int>
      required; /* Those that must stay tail calls, if they are any.  */
  auto_vec<int> optional; /* Those that may be given up, for PRICE bytes.  */
  HOST_WIDE_INT price;
};

/* Fill in CALLS for SYMBOL, which is the current function and has ROOM.  */
void find_tail_calls (const struct symbol *symbol, struct stack_room room,
                      struct tail_calls *calls);

/* Whether SYMBOL may have any required ones, whatever its room.  */
bool may_have_required_calls (const struct symbol *symbol);

/* Whether the statement at POINT is a tail call that must stay one.  */
bool is_required (const struct points *points, const struct tail_calls *calls,
                  int point);

/* Whether one such is a call of the function itself.  */
bool has_self_call (const struct points *points,
                    const struct tail_calls *calls);

/* Whether one would be lost to storage that is in use at the points of LIVE
   and of TOUCHES.  */
bool costs_tail_call (const struct points *points,
                      const struct tail_calls *calls, const_sbitmap live,
                      const vec<int> &touches);

/* Whether one of CALLS is at a point of LIVE or of TOUCHES.  */
bool is_needed_at (const_sbitmap live, const vec<int> &touches,
                   const vec<int> &calls);

#endif
