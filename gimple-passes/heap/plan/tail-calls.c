/* A call cannot be a tail call while an object in the frame is in use.

       p = GC_malloc (24);
       return norm (p);

   Here that costs one frame, for as long as NORM runs.  So a tail call may be
   given up, if its callee is visible, cannot lead back and cannot start an
   endless chain of tail calls; the locals of the frame then count as gained.
   Every other tail call *lasts*, and an object that is live at one stays on
   the heap.  */

#include "heap/plan/tail-calls.h"

#include "escape/query/tail-chains.h"
#include "ir/tail-calls.h"

#include "ipa-utils.h"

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
may_lead_back (const struct planner *planner, const gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  const struct model *model = model_of_call (call);
  return !planner->room.is_exempt && may_be_reentered (current_function_decl)
         && (!callee || may_be_reentered (callee)
             || (model && find_effect (model, EFFECT_CALLS)));
}

static bool
is_self_call (const gcall *call)
{
  return gimple_call_fndecl (call)
         && recursive_call_p (current_function_decl,
                              gimple_call_fndecl (call));
}

/* Where a mistake would cost a frame for each level of a recursion, any call
   that could come to be a tail call counts.  */

static void
add_call (struct planner *planner, gcall *call)
{
  if (may_lead_back (planner, call) && could_be_tail_call (call))
    {
      planner->required_tail_calls.safe_push (gimple_uid (call));
      planner->tail_calls_itself |= is_self_call (call);
    }
  else if (may_be_tail_call (call) && !manages_blocks (model_of_call (call)))
    planner->optional_tail_calls.safe_push (gimple_uid (call));
}

void
find_tail_calls (struct planner *planner)
{
  FOR_EACH_STATEMENT (i, cfun)
    if (gcall *call = dyn_cast<gcall *> (gsi_stmt (i)))
      add_call (planner, call);
  for (struct tail_call tail_call : planner->symbol->tail_calls)
    {
      int point = planner->program->statements[tail_call.statement].point;
      if (!planner->required_tail_calls.contains (point)
          && (gimple_call_must_tail_p (
                  as_a<gcall *> (planner->points->statements[point]))
              || may_start_endless_chain (planner->program, planner->symbol,
                                          tail_call)))
        planner->required_tail_calls.safe_push (point);
    }
  if (planner->room.is_exempt)
    return;
  planner->price_of_tail_call = size_of_locals (planner->symbol->translation);
  if (planner->price_of_tail_call > planner->room.bytes / 2)
    planner->required_tail_calls.safe_splice (planner->optional_tail_calls);
}

bool
is_needed_at (const struct candidate *candidate, const vec<int> &tail_calls)
{
  for (int point : tail_calls)
    if (bitmap_bit_p (candidate->live, point)
        || candidate->touches.contains (point))
      return true;
  return false;
}
