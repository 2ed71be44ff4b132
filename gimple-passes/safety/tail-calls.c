/* Which calls are tail calls.

       result = step (next);
       if (tracing)            // If nothing sets it, this goes.
         log (result);
       return result;

   GCC finds them late, after it has cleaned up what follows.  Where a mistake
   could cost a frame for each round of a loop, GCC itself is asked
   (stock-tails.c).  This file spares it most questions, and guesses where a
   mistake costs one frame.  */

#include "safety/safety.h"

#include "tree-inline.h"

#define MAX_STATEMENTS 512

/* A function within these, in estimated instructions and in the arguments of
   its call, has nothing to spill.  */
#define MAX_SMALL_SIZE 20
#define MAX_SMALL_ARGUMENTS 4

bool
may_lead_back (const gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  cgraph_node *node = callee ? cgraph_node::get (callee) : NULL;
  const struct model *model = model_of_call (call);
  return may_be_reentered (current_function_decl)
         && (!node || may_be_reentered (callee) || may_lead_anywhere (node)
             || (model && find_effect (model, EFFECT_CALLS)));
}

/* Whether no optimization can do away with STATEMENT, if it is reached.  */

static bool
is_lasting (const gimple *statement)
{
  tree callee = callee_of (statement);
  const cgraph_node *node = callee ? cgraph_node::get (callee) : NULL;
  if (!node)
    return gimple_has_volatile_ops (statement)
           && !gimple_clobber_p (statement);
  return !node->definition && !node->alias && !fndecl_built_in_p (callee)
         && gimple_has_side_effects (statement)
         && !DECL_IS_OPERATOR_NEW_P (callee)
         && !DECL_IS_OPERATOR_DELETE_P (callee);
}

static enum search_step
find_any_return (gimple *statement, const void *)
{
  return is_a<greturn *> (statement) ? SEARCH_FOUND
         : is_lasting (statement)    ? SEARCH_NO_FURTHER
                                     : SEARCH_ON;
}

static bool
can_be_jump (const gcall *call)
{
  return flag_optimize_sibling_calls && !gimple_call_internal_p (call)
         && !gimple_call_noreturn_p (call);
}

bool
can_ever_be_tail_call (gcall *call)
{
  return can_be_jump (call)
         && search_after (
             call, { find_any_return, NULL, EDGE_EH, MAX_STATEMENTS, false });
}

/* Whether STATEMENT does more than compute, or write a local.  */

static bool
has_effect (const gimple *statement)
{
  if (gimple_clobber_p (statement)
      || gimple_call_builtin_p (statement, BUILT_IN_UNREACHABLE)
      || gimple_call_builtin_p (statement, BUILT_IN_STACK_RESTORE))
    return false;
  return gimple_has_side_effects (statement)
         || (gimple_store_p (statement)
             && !auto_var_p (get_base_address (gimple_get_lhs (statement))));
}

static enum search_step
find_effect_after (gimple *statement, const void *)
{
  return has_effect (statement) ? SEARCH_FOUND : SEARCH_ON;
}

bool
is_followed_by_effects (gcall *call)
{
  return search_after (
      call, { find_effect_after, NULL, EDGE_EH, MAX_STATEMENTS, false });
}

/* Find a return that may hand on the result of CALL, with no effect on the
   way.  A function that calls itself can also accumulate the result, or return
   a constant.  */

static enum search_step
find_plain_return (gimple *statement, const void *data)
{
  const gcall *call = (const gcall *)data;
  const greturn *exit = dyn_cast<greturn *> (statement);
  if (!exit)
    return has_effect (statement) ? SEARCH_NO_FURTHER : SEARCH_ON;
  tree value = gimple_return_retval (exit);
  if (!value || is_self_call (call) || is_empty_type (TREE_TYPE (value)))
    return SEARCH_FOUND;
  if (is_aggregate (value)
      && size_of_type (TREE_TYPE (value))
             != size_of_type (gimple_call_return_type (call)))
    return SEARCH_NO_FURTHER;
  const gimple *definition
      = TREE_CODE (value) == SSA_NAME ? SSA_NAME_DEF_STMT (value) : NULL;
  bool is_computed = definition && is_gimple_assign (definition)
                     && gimple_num_ops (definition) > 2
                     && gimple_assign_rhs_code (definition) != COMPLEX_EXPR;
  return gimple_call_lhs (call) && !is_computed ? SEARCH_FOUND
                                                : SEARCH_NO_FURTHER;
}

/* Whether CALL is given the address of a variable, which needs the frame.  */

static bool
passes_a_local (const gcall *call)
{
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    {
      tree argument = gimple_call_arg (call, i);
      if (TREE_CODE (argument) == ADDR_EXPR
          && auto_var_p (get_base_address (TREE_OPERAND (argument, 0))))
        return true;
    }
  return false;
}

bool
looks_like_tail_call (gcall *call)
{
  return gimple_call_must_tail_p (call)
         || (can_be_jump (call) && !passes_a_local (call) && !is_in_loop (call)
             && search_after (call, { find_plain_return, call, EDGE_EH,
                                      MAX_STATEMENTS, false }));
}

bool
may_be_tail_call (gcall *call)
{
  return looks_like_tail_call (call)
         || (may_lead_back (call) && !passes_a_local (call)
             && can_ever_be_tail_call (call));
}

bool
has_possible_tail_call (void)
{
  FOR_EACH_CALL (call, cfun)
    if (may_be_tail_call (call))
      return true;
  return false;
}

bool
may_end_loop_of_jumps (gcall *call)
{
  tree callee = gimple_call_fndecl (call), definition;
  cgraph_node *node = callee ? cgraph_node::get (callee) : NULL;
  if (!node || !looks_like_tail_call (call) || !has_body (node)
      || binding_of_function (callee, &definition) != BINDING_LOCAL
      || is_self_call (call) || n_basic_blocks_for_fn (cfun) > MAX_SMALL_SIZE
      || gimple_call_num_args (call) > MAX_SMALL_ARGUMENTS)
    return false;
  for (tree local : cfun->local_decls)
    if (!is_gimple_reg (local)
        && (TREE_ADDRESSABLE (local)
            || !IN_RANGE (size_of_type (TREE_TYPE (local)), 0,
                          2 * WORD_BYTES)))
      return false;
  return estimate_num_insns_fn (current_function_decl, &eni_size_weights)
         <= MAX_SMALL_SIZE;
}

/* A recursion through a callee that makes no jump takes stack in the stock
   build too.  */

bool
must_stay_tail_call (gcall *call)
{
  return gimple_call_must_tail_p (call)
         || (may_lead_back (call) && can_ever_be_tail_call (call)
             && is_stock_tail_call (call)
             && (!may_end_loop_of_jumps (call)
                 || has_stock_tail_call (
                     cgraph_node::get (gimple_call_fndecl (call)))));
}
