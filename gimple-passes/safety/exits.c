/* Non-local exits.  GCC's own summaries leave out whatever a function does on
   its way to a call that does not return, and it takes a longjmp for one of
   those. So this is worked out apart: a function stays if all that it calls
   does.

   Collections, and changes to a table of hooks, are found in the same way.  */

#include "safety/safety.h"

#include "builtins.h"
#include "internal-fn.h"

/* By the uids of call-graph nodes.  */
static bitmap returning, never_collecting, leaving_table;
static bitmap_obstack storage;

/* Whether a call of FUNCTION stays, whatever the unit's bodies do.  A library
   function that is no leaf may come to the program's own code: a finalizer, a
   conversion of printf, or the functions of a stream.  So may abort, through a
   handler of SIGABRT.  */

static bool
is_known_to_return (tree function)
{
  int flags = flags_from_decl_or_type (function);
  const struct model *model = model_of_function (function);
  if (fndecl_built_in_p (function, BUILT_IN_UNREACHABLE))
    return true;
  if (flags & (ECF_NORETURN | ECF_LOOPING_CONST_OR_PURE))
    return false;
  if ((flags & (ECF_CONST | ECF_PURE)) || is_inexpensive_builtin (function))
    return true;
  return (flags & ECF_LEAF) && !is_collected_allocator (function)
         && (fndecl_built_in_p (function, BUILT_IN_NORMAL)
             || (model && model->built_in));
}

/* Whether the built-in FUNCTION may wait for another thread.  */

static bool
may_wait (tree function)
{
  return IN_RANGE (DECL_FUNCTION_CODE (function),
                   BUILT_IN_SYNC_FETCH_AND_ADD_N, BUILT_IN_ATOMIC_SIGNAL_FENCE)
         || startswith (linker_name (function), "GOMP_")
         || startswith (linker_name (function), "GOACC_")
         || startswith (linker_name (function), "_ITM_");
}

/* Whether a call of FUNCTION never collects, whatever the unit's bodies do.
     A pure function may allocate for its own use.  */

static bool
is_known_not_to_collect (tree function)
{
  const struct model *model = model_of_function (function);
  if (lists_all_calls (model))
    return !find_effect (model, EFFECT_CALLS)
           && !find_effect (model, EFFECT_NEEDS_PLAIN);
  if (fndecl_built_in_p (function, BUILT_IN_NORMAL))
    return is_known_to_return (function) && !may_wait (function);
  return is_known_to_return (function)
         && (model || fndecl_built_in_p (function)
             || TREE_READONLY (function));
}

static bool
runs_unseen_code (cgraph_node *node)
{
  tree definition;
  return node->indirect_calls
         || (!node->inlined_to
             && (!node->definition || node->in_other_partition
                 || binding_of_function (node->decl, &definition)
                        != BINDING_LOCAL));
}

static bool
exits_by_itself (cgraph_node *node)
{
  return !is_known_to_return (node->decl)
         && (TREE_THIS_VOLATILE (node->decl) || runs_unseen_code (node));
}

bool
collects_by_itself (cgraph_node *node)
{
  return !is_known_not_to_collect (node->decl)
         && (runs_unseen_code (node) || is_collected_allocator (node->decl)
             || has_note (node->decl, NOTE_SYNCHRONIZES));
}

/* A call that depends on the table is not made while that is as it started. */

static bool
changes_table_by_itself (cgraph_node *node)
{
  tree definition;
  if (is_known_not_to_collect (node->decl))
    return false;
  if (node->indirect_calls && !has_note (node->decl, NOTE_ONLY_HOOKS))
    return true;
  ipa_ref *reference;
  for (unsigned i = 0; node->iterate_reference (i, reference); i++)
    if (reference->use == IPA_REF_STORE
        && has_note (reference->referred->decl, NOTE_HOOK_TABLE))
      return true;
  return has_note (node->decl, NOTE_SYNCHRONIZES)
         || (!node->inlined_to
             && binding_of_function (node->decl, &definition) != BINDING_LOCAL)
         || node->in_other_partition;
}

/* Return the functions that never come to one for which IS_AVOIDED holds.  */

static bitmap
functions_that_avoid (bool (*is_avoided) (cgraph_node *))
{
  bitmap avoiding = BITMAP_ALLOC (&storage);
  auto_vec<cgraph_node *> others;
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (is_avoided (node))
      others.safe_push (node);
    else
      bitmap_set_bit (avoiding, node->get_uid ());
  while (!others.is_empty ())
    {
      node = others.pop ();
      for (cgraph_edge *call = node->callers; call; call = call->next_caller)
        if (bitmap_clear_bit (avoiding, call->caller->get_uid ()))
          others.safe_push (call->caller);
      ipa_ref *alias;
      FOR_EACH_ALIAS (node, alias)
        {
          cgraph_node *name = as_a<cgraph_node *> (alias->referring);
          if (bitmap_clear_bit (avoiding, name->get_uid ()))
            others.safe_push (name);
        }
    }
  return avoiding;
}

void
find_non_local_exits (void)
{
  bitmap_obstack_initialize (&storage);
  returning = functions_that_avoid (exits_by_itself);
  never_collecting = functions_that_avoid (collects_by_itself);
  leaving_table = only_hook_table ()
                      ? functions_that_avoid (changes_table_by_itself)
                      : NULL;
}

static bool
is_among (bitmap functions, tree function)
{
  cgraph_node *node = cgraph_node::get (function);
  return functions && node && bitmap_bit_p (functions, node->get_uid ());
}

bool
may_exit_non_locally (gimple *statement)
{
  if (stmt_could_throw_p (cfun, statement))
    return true;
  if (!is_gimple_call (statement))
    return gimple_code (statement) == GIMPLE_ASM;
  if (gimple_call_internal_p (statement))
    return false;
  tree callee = gimple_call_fndecl (statement);
  return !callee
         || !(is_among (returning, callee) || is_known_to_return (callee));
}

/* Whether STATEMENT may be how a thread waits for another, with no call.  */

static bool
synchronizes (const gimple *statement)
{
  if (const gasm *assembly = dyn_cast<const gasm *> (statement))
    return *gimple_asm_string (assembly)
           || gimple_asm_clobbers_memory_p (assembly);
  if (is_gimple_call (statement))
    return gimple_call_internal_p (statement)
           && startswith (
               internal_fn_name (gimple_call_internal_fn (statement)),
               "ATOMIC_");
  if (!gimple_assign_load_p (statement)
      || !TREE_THIS_VOLATILE (gimple_assign_rhs1 (statement)))
    return false;
  tree base = get_base_address (gimple_assign_rhs1 (statement));
  return !auto_var_p (base) || TREE_ADDRESSABLE (base);
}

void
note_synchronization (void)
{
  FOR_EACH_STATEMENT (i, cfun)
    if (synchronizes (gsi_stmt (i)))
      {
        set_note (current_function_decl, NOTE_SYNCHRONIZES);
        return;
      }
}

bool
never_collects (cgraph_node *node)
{
  return bitmap_bit_p (never_collecting, node->get_uid ());
}

bool
may_collect (const gimple *statement)
{
  if (!is_gimple_call (statement) || gimple_call_internal_p (statement))
    return synchronizes (statement);
  /* Throwing may allocate, which matters if a handler here is still to run. */
  if (stmt_can_throw_internal (cfun, const_cast<gimple *> (statement))
      && language_has (RULE_COLLECTED_EXCEPTIONS))
    return true;
  tree callee = gimple_call_fndecl (statement);
  return !callee
         || !(is_among (never_collecting, callee)
              || is_known_not_to_collect (callee));
}

static bool
is_in_hook_table (gimple *, tree base, tree, void *)
{
  return VAR_P (base) && has_note (base, NOTE_HOOK_TABLE);
}

bool
may_change_table (const gimple *statement)
{
  tree callee = callee_of (statement);
  if (!leaving_table
      || walk_references (const_cast<gimple *> (statement), NULL, NULL,
                          is_in_hook_table, NULL))
    return true;
  if (!is_gimple_call (statement) || gimple_call_internal_p (statement))
    return synchronizes (statement);
  return callee ? !is_among (leaving_table, callee)
                      && !is_known_not_to_collect (callee)
                : !depends_on_table (as_a<const gcall *> (statement));
}
