/* Raising what is reserved to the array's length.

     a.reserve (n);      =>      a.reserve (n ? max (n, a.length) : 0);

   If druntime can append to the array, its capacity covers both numbers, and
   the answer is the same.  Otherwise it makes a block for N elements and
   copies them all, past its end.  Any array that is off the heap is of that
   second kind, so it may reach only such a call as this.  */

#include "runtime/d/reserve.h"

#include "ir/notes.h"
#include "report/gate.h"
#include "runtime/d/calls.h"
#include "runtime/matching.h"

static bool
raise_reserve (gcall *call)
{
  const struct model *model = model_of_call (call);
  if (!model || model->allocator.kind != ALLOCATOR_GROW
      || model->allocator.result != RESULT_CAPACITY
      || has_note (gimple_call_fntype (call), NOTE_AMPLE))
    return false;
  const struct subject subject = block_subject (call, model->name, -1);
  if (!allows (ask_gate (&subject, TRANSFORM_EXPOSE)))
    return false;
  tree wanted = role_argument (call, model, ROLE_LENGTH),
       raised = new_register (TREE_TYPE (wanted), "wanted");
  struct emitter code = emitter_before (call);
  emit_assign (&code, raised, wanted);
  struct emitter asks = emit_if (&code, NE_EXPR, wanted, size_zero_node,
                                 profile_probability::likely ());
  emit_assign (
      &asks, raised,
      emit_binary (
          &asks, MAX_EXPR, wanted,
          emit_length_at (&asks, role_argument (call, model, ROLE_BLOCK))));
  gimple_call_set_arg (call, model->allocator.roles[ROLE_LENGTH],
                       emit_read (&code, raised));
  gimple_call_set_fntype (
      call, type_with_note (gimple_call_fntype (call), NOTE_AMPLE, NULL_TREE));
  update_stmt (call);
  remark_done (&subject, TRANSFORM_EXPOSE, "is no shorter than its array");
  return true;
}

int
raise_reserves (void)
{
  return rewrite_calls (raise_reserve);
}
