/* A call cannot be a tail call while an object in the frame is in use.

       p = GC_malloc (24);
       return norm (p);

   Here that costs one frame, for as long as NORM runs.  So a tail call may be
   given up, if its callee is visible, cannot lead back and cannot start an
   endless chain of tail calls; the locals of the frame then count as gained.
   Every other tail call is required, and an object that is live at one stays
   on the heap.  */

#include "heap/plan/tail-calls.h"

#include "escape/query/tail-chains.h"
#include "ir/tail-calls.h"

#include "runtime/matching.h"
#include "support/settings.h"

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

static bool
may_lead_back (struct stack_room room, const gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  const struct model *model = model_of_call (call);
  return !room.is_exempt && may_be_reentered (current_function_decl)
         && (!callee || may_be_reentered (callee)
             || (model && find_effect (model, EFFECT_CALLS)));
}

/* Where a mistake would cost a frame for each level of a recursion, any call
   that could come to be a tail call counts.  */

static void
add_call (struct tail_calls *calls, struct stack_room room, gcall *call)
{
  if (may_lead_back (room, call) && could_be_tail_call (call))
    {
      calls->required.safe_push (gimple_uid (call));
      calls->has_self_call |= is_self_call (call);
    }
  else if (may_be_tail_call (call) && !manages_blocks (model_of_call (call)))
    calls->optional.safe_push (gimple_uid (call));
}

void
find_tail_calls (const struct program *program, const struct symbol *symbol,
                 const struct points *points, struct stack_room room,
                 struct tail_calls *calls)
{
  FOR_EACH_CALL (call, cfun)
    add_call (calls, room, call);
  for (struct tail_call tail_call : symbol->tail_calls)
    {
      int point = program->statements[tail_call.statement].point;
      if (gimple_call_must_tail_p (as_a<gcall *> (points->statements[point]))
          || may_start_endless_chain (program, symbol, tail_call))
        calls->required.safe_push (point);
    }
  calls->price = room.is_exempt ? 0 : size_of_locals (symbol->translation);
  if (calls->price > room.bytes / 2)
    calls->required.safe_splice (calls->optional);
  sort_points (&calls->required);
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
