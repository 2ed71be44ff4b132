/* A call cannot be a tail call while an object in the frame is in use.

       p = GC_malloc (24);
       return norm (p);

   Here that costs one frame, for as long as NORM runs.  So a tail call may be
   given up if its callee cannot lead back, or could only in a recursion that
   takes stack anyway; the locals of the frame then count as gained.  Every
   other tail call of stock GCC's is required, and an object that is live at
   one stays on the heap.  */

#include "heap/plan/planner.h"

/* A local up to this size will be in registers, unless its address is
   taken.  */
#define SMALL_LOCAL_BYTES 64

/* The bytes of the frame that a tail call would have given back.  */

static HOST_WIDE_INT
size_of_locals (const struct translation *translation)
{
  HOST_WIDE_INT total = 0;
  for (struct local_variable variable : translation->variables)
    {
      HOST_WIDE_INT size = size_of_type (TREE_TYPE (variable.decl));
      if (VAR_P (variable.decl)
          && size > (TREE_ADDRESSABLE (variable.decl) ? 0 : SMALL_LOCAL_BYTES))
        total += MIN (size, (HOST_WIDE_INT)MAX_STACK_SETTING);
    }
  return total;
}

void
find_tail_calls (const struct symbol *symbol, struct stack_room room,
                 struct tail_calls *calls)
{
  calls->price = room.is_exempt ? 0 : size_of_locals (symbol->translation);
  bool can_pay = calls->price <= room.bytes / 2;
  FOR_EACH_CALL (call, cfun)
    if (gimple_call_must_tail_p (call)
        || (may_lead_back (call) && can_ever_be_tail_call (call)))
      calls->required.safe_push (gimple_uid (call));
    else if (looks_like_tail_call (call)
             && !manages_blocks (model_of_call (call)))
      (can_pay ? calls->optional : calls->required)
          .safe_push (gimple_uid (call));
  sort_points (&calls->required);
}

bool
may_have_required_calls (const struct symbol *symbol)
{
  struct tail_calls calls;
  push_cfun (DECL_STRUCT_FUNCTION (symbol->node->decl));
  find_tail_calls (symbol, {}, &calls);
  pop_cfun ();
  return !calls.required.is_empty ();
}

bool
is_required (const struct points *points, const struct tail_calls *calls,
             int point)
{
  if (!calls->required.contains (point))
    return false;
  gcall *call = as_a<gcall *> (points->statements[point]);
  return may_lead_back (call)
             ? must_stay_tail_call (call)
             : gimple_call_must_tail_p (call) || is_stock_tail_call (call);
}

/* GCC makes a loop of a function that ends by calling itself, and that could
   carry the address of a slot past the end of its life.  */

bool
has_self_call (const struct points *points, const struct tail_calls *calls)
{
  for (int point : calls->required)
    if (is_self_call (as_a<gcall *> (points->statements[point]))
        && is_required (points, calls, point))
      return true;
  return false;
}

bool
costs_tail_call (const struct points *points, const struct tail_calls *calls,
                 const_sbitmap live, const vec<int> &touches)
{
  for (int point : calls->required)
    if ((bitmap_bit_p (live, point) || touches.contains (point))
        && is_required (points, calls, point))
      return true;
  return has_self_call (points, calls);
}

bool
is_needed_at (const_sbitmap live, const vec<int> &touches,
              const vec<int> &calls)
{
  for (int point : calls)
    if (bitmap_bit_p (live, point) || touches.contains (point))
      return true;
  return false;
}

bool
may_yield_tail_call (const struct points *points,
                     const struct tail_calls *calls)
{
  for (int point : calls->required)
    {
      gcall *call = as_a<gcall *> (points->statements[point]);
      if (may_end_loop_of_jumps (call) && !is_required (points, calls, point))
        return true;
    }
  return false;
}
