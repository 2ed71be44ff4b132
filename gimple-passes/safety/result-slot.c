/* A result slot is the caller's memory, and so may be anything.

   - The caller may look at it after a throw or a longjmp.
   - It may be memory that no collector scans.
   - The ABI of C and C++ says that the callee has no other way to it, but GDC
     passes the field itself for "table = reversed ()" in a constructor, and
     likewise a global.

   None of that holds if all callers are known, and pass a local of their
   own.  */

#include "safety/safety.h"
#include "ir/emitter.h"

bool
may_become_result (tree variable)
{
  tree result = DECL_RESULT (DECL_CONTEXT (variable));
  return VAR_P (variable) && result && is_aggregate (variable)
         && useless_type_conversion_p (TREE_TYPE (result),
                                       TREE_TYPE (variable))
         && aggregate_value_p (result, DECL_CONTEXT (variable));
}

static bool
passes_local (const cgraph_edge *call)
{
  function *caller = DECL_STRUCT_FUNCTION (call->caller->decl);
  if (call->caller->inlined_to || call->caller->clone_of || !caller
      || !call->call_stmt || caller->calls_setjmp || caller->has_nonlocal_label
      || stmt_can_throw_internal (caller, call->call_stmt))
    return false;
  tree lhs = gimple_call_lhs (call->call_stmt);
  tree base = lhs ? get_base_address (lhs) : NULL_TREE;
  return !lhs
         || (VAR_P (base) && auto_var_in_fn_p (base, call->caller->decl)
             && !may_become_result (base));
}

static bool
passes_private_local (const cgraph_edge *call)
{
  tree lhs = gimple_call_lhs (call->call_stmt);
  return !lhs || !gimple_call_return_slot_opt_p (call->call_stmt)
         || !TREE_ADDRESSABLE (get_base_address (lhs));
}

static bool
all_calls (cgraph_node *node, bool (*test) (const cgraph_edge *))
{
  for (const cgraph_edge *call = node->callers; call; call = call->next_caller)
    if (!test (call))
      return false;
  return true;
}

void
find_result_slots (void)
{
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (node->local && !node->has_aliases_p ()
        && !node->used_from_other_partition && all_calls (node, passes_local))
      {
        set_note (node->decl, NOTE_LOCAL_SLOT);
        if (all_calls (node, passes_private_local))
          set_note (node->decl, NOTE_PRIVATE_SLOT);
      }
}

bool
can_write_result_before (gimple *statement)
{
  return has_note (current_function_decl, NOTE_LOCAL_SLOT)
         || !(may_exit_non_locally (statement) || may_collect (statement));
}

void
find_results_held_back (vec<tree> *variables)
{
  unsigned index;
  tree decl;
  if (is_aggregate (DECL_RESULT (current_function_decl)))
    FOR_EACH_LOCAL_DECL (cfun, index, decl)
      if (TREE_ADDRESSABLE (decl)
          && auto_var_in_fn_p (decl, current_function_decl)
          && may_become_result (decl))
        variables->safe_push (decl);
}

void
note_addressable_results (const vec<tree> &variables)
{
  for (tree variable : variables)
    if (!has_note (variable, NOTE_WAS_ADDRESSABLE))
      set_note (variable, NOTE_WAS_ADDRESSABLE);
}

bool
can_write_result_anywhere (void)
{
  FOR_EACH_STATEMENT (i, cfun)
    if (!can_write_result_before (gsi_stmt (i)))
      return false;
  return true;
}

void
hold_results_back (void)
{
  unsigned index;
  tree decl;
  FOR_EACH_LOCAL_DECL (cfun, index, decl)
    if (has_note (decl, NOTE_WAS_ADDRESSABLE) && !can_write_result_anywhere ())
      TREE_ADDRESSABLE (decl) = true;
}

static bool
is_variable (tree base, const void *)
{
  return DECL_P (base);
}

/* A result that is passed by reference is behind an ordinary pointer, of which
   GCC assumes nothing.  */

bool
result_slot_may_alias (void)
{
  tree result = DECL_RESULT (current_function_decl);
  if (!is_aggregate (result) || VOID_TYPE_P (TREE_TYPE (result))
      || !language_has (RULE_SHARED_RESULT_SLOTS)
      || !aggregate_value_p (result, current_function_decl)
      || has_note (current_function_decl, NOTE_PRIVATE_SLOT))
    return false;
  FOR_EACH_STATEMENT (i, cfun)
    if (gimple_vuse (gsi_stmt (i)) && !is_a<greturn *> (gsi_stmt (i))
        && !touches_only_private_memory (gsi_stmt (i), { is_variable, NULL }))
      return true;
  return false;
}

void
fence_result_slot (void)
{
  auto_vec<gimple *> writes;
  if (result_slot_may_alias ())
    FOR_EACH_STATEMENT (i, cfun)
      if (walk_references (gsi_stmt (i), DECL_RESULT (current_function_decl),
                           NULL, is_reference_to, NULL))
        writes.safe_push (gsi_stmt (i));
  for (gimple *write : writes)
    {
      gimple_stmt_iterator place = gsi_for_stmt (write);
      gsi_insert_before (&place, build_memory_barrier (), GSI_SAME_STMT);
    }
  if (writes.is_empty ())
    return;
  update_virtual_operands ();
}
