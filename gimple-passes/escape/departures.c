/* Departures.  GCC's own summaries leave out whatever a function does on its
   way to a call that does not return, and it takes a longjmp for one of those.
   So this is worked out apart: a function stays if all that it calls does.

   Collections are found in the same way.  */

#include "escape/departures.h"

#include "escape/symbols.h"
#include "runtime/allocation.h"
#include "runtime/registry.h"

#include "builtins.h"

/* By the uids of call-graph nodes.  */
static bitmap staying, never_collecting, safely_called;
static bitmap_obstack storage;

/* Whether a call of FUNCTION stays, whatever the unit's bodies do.  */

static bool
is_known_to_stay (tree function)
{
  int flags = flags_from_decl_or_type (function);
  if (const struct model *model = model_of_function (function))
    return model->built_in && !(model->allocator.flags & ALLOCATOR_THROWS)
           && !find_effect (model, EFFECT_CALLS)
           && !find_effect (model, EFFECT_NEEDS_PLAIN)
           && (!(flags & ECF_NORETURN) || (flags & ECF_NOTHROW));
  if (fndecl_built_in_p (function, BUILT_IN_TRAP)
      || fndecl_built_in_p (function, BUILT_IN_UNREACHABLE))
    return true;
  return !(flags & (ECF_NORETURN | ECF_LOOPING_CONST_OR_PURE))
         && ((flags & (ECF_CONST | ECF_PURE))
             || is_inexpensive_builtin (function)
             || (fndecl_built_in_p (function, BUILT_IN_NORMAL)
                 && (flags & ECF_LEAF)));
}

static bool
departs_by_itself (cgraph_node *node)
{
  tree definition;
  if (is_known_to_stay (node->decl))
    return false;
  return node->indirect_calls || TREE_THIS_VOLATILE (node->decl)
         || (!node->inlined_to
             && (!node->definition || node->in_other_partition
                 || trust_in_function (node->decl, &definition)
                        != TRUST_EXACT));
}

static bool
collects_by_itself (cgraph_node *node)
{
  return departs_by_itself (node) || is_collected_allocator (node->decl);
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

bool
may_become_result (tree variable)
{
  tree result = DECL_RESULT (DECL_CONTEXT (variable));
  return VAR_P (variable) && result && is_aggregate (variable)
         && useless_type_conversion_p (TREE_TYPE (result),
                                       TREE_TYPE (variable))
         && aggregate_value_p (result, DECL_CONTEXT (variable));
}

/* Whether the result of CALL goes to a variable that is dead if the callee
   departs.  */

static bool
ignores_unfinished_result (const cgraph_edge *call)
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
is_safely_called (cgraph_node *node)
{
  if (!node->local || node->has_aliases_p ()
      || node->used_from_other_partition)
    return false;
  for (const cgraph_edge *call = node->callers; call; call = call->next_caller)
    if (!ignores_unfinished_result (call))
      return false;
  return true;
}

void
find_departures (void)
{
  bitmap_obstack_initialize (&storage);
  staying = functions_that_avoid (departs_by_itself);
  never_collecting = functions_that_avoid (collects_by_itself);
  safely_called = BITMAP_ALLOC (&storage);
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (is_safely_called (node))
      bitmap_set_bit (safely_called, node->get_uid ());
}

bool
may_depart (gimple *statement)
{
  if (stmt_could_throw_p (cfun, statement))
    return true;
  if (!is_gimple_call (statement))
    return gimple_code (statement) == GIMPLE_ASM;
  if (gimple_call_internal_p (statement))
    return false;
  tree callee = gimple_call_fndecl (statement);
  cgraph_node *node = callee ? cgraph_node::get (callee) : NULL;
  return !(node && bitmap_bit_p (staying, node->get_uid ()))
         && !(callee && is_known_to_stay (callee));
}

bool
may_collect (const gimple *statement)
{
  if (!is_gimple_call (statement) || gimple_call_internal_p (statement))
    return false;
  tree callee = gimple_call_fndecl (statement);
  cgraph_node *node = callee ? cgraph_node::get (callee) : NULL;
  return !(node && bitmap_bit_p (never_collecting, node->get_uid ()))
         && !(callee && fndecl_built_in_p (callee)
              && is_known_to_stay (callee));
}

bool
callers_ignore_unfinished_result (void)
{
  return bitmap_bit_p (safely_called,
                       cgraph_node::get (current_function_decl)->get_uid ());
}
