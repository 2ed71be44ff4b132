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

/* By the uid of the declaration.  The functions whose slot is always a local
   that is dead if they exit non-locally, and those where its address goes
   nowhere else either.  */
static hash_set<int_hash<unsigned, 0, UINT_MAX>> given_local, given_private;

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
        given_local.add (DECL_UID (node->decl));
        if (all_calls (node, passes_private_local))
          given_private.add (DECL_UID (node->decl));
      }
}

bool
can_write_result_before (gimple *statement)
{
  return given_local.contains (DECL_UID (current_function_decl))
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
note_results_let_go (const vec<tree> &variables)
{
  for (tree variable : variables)
    if (!has_note (variable, NOTE_LET_GO))
      set_note (variable, NOTE_LET_GO);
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
    if (has_note (decl, NOTE_LET_GO) && !can_write_result_anywhere ())
      TREE_ADDRESSABLE (decl) = true;
}

static bool
is_foreign (gimple *, tree base, tree, void *)
{
  base = get_base_address (base);
  return !(auto_var_p (base) || CONSTANT_CLASS_P (base)
           || (VAR_P (base) && TREE_READONLY (base)));
}

static bool
may_touch_foreign_memory (gimple *statement)
{
  if (!gimple_vuse (statement) || gimple_code (statement) == GIMPLE_RETURN)
    return false;
  if (gimple_code (statement) == GIMPLE_ASM
      || walk_references (statement, NULL, is_foreign, is_foreign, NULL))
    return true;
  const gcall *call = dyn_cast<gcall *> (statement);
  for (unsigned i = 0; call && i < gimple_call_num_args (call); i++)
    {
      tree argument = gimple_call_arg (call, i);
      if (POINTER_TYPE_P (TREE_TYPE (argument))
          && (TREE_CODE (argument) != ADDR_EXPR
              || is_foreign (NULL, TREE_OPERAND (argument, 0), NULL, NULL)))
        return true;
    }
  return call && !is_confined_call (call);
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
      || given_private.contains (DECL_UID (current_function_decl)))
    return false;
  FOR_EACH_STATEMENT (i, cfun)
    if (may_touch_foreign_memory (gsi_stmt (i)))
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
