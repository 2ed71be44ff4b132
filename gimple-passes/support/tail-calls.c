/* Foreseeing tail calls.  GCC finds them late, after it has cleaned up what
   follows the call, so whatever could vanish by then is overlooked here:
   arithmetic, loads, stores to locals, and tests that lead only to returns. */

#include "support/tail-calls.h"

#include "ipa-utils.h"

/* How many statements after a call are looked at.  If they settle nothing, the
   call counts as a tail call.  */
#define MAX_STATEMENTS 64

struct walk
{
  gcall *call;
  hash_set<tree> results; /* The names that may be the call's result.  */
  auto_bitmap visited;
  int fuel;
};

static bool
is_self_call (const gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  return callee && recursive_call_p (current_function_decl, callee);
}

/* Whether returning VALUE may be returning the call's result.  A function that
   calls itself can also accumulate it, or return a constant.  */

static bool
may_return_result (struct walk *walk, tree value)
{
  if (!value || is_self_call (walk->call))
    return true;
  return gimple_call_lhs (walk->call)
         && (TREE_CODE (value) != SSA_NAME || walk->results.contains (value));
}

/* Whether the assignment STATEMENT may vanish or move before the call.  */

static bool
pass_assignment (struct walk *walk, gimple *statement)
{
  tree lhs = gimple_assign_lhs (statement),
       rhs = gimple_assign_rhs1 (statement);
  if (gimple_clobber_p (statement))
    return true;
  if (TREE_CODE (lhs) != SSA_NAME)
    return auto_var_p (get_base_address (lhs));
  tree result = gimple_call_lhs (walk->call);
  bool from_result = walk->results.contains (rhs)
                     || (result && get_base_address (rhs) == result);
  if (from_result && gimple_num_ops (statement) == 2)
    walk->results.add (lhs);
  return true;
}

static bool only_returns_follow (struct walk *, gimple_stmt_iterator);

static bool
pass_edge (struct walk *walk, edge out)
{
  for (gphi_iterator i = gsi_start_phis (out->dest); !gsi_end_p (i);
       gsi_next (&i))
    {
      tree argument = PHI_ARG_DEF_FROM_EDGE (i.phi (), out);
      if (TREE_CODE (argument) != SSA_NAME
          || walk->results.contains (argument))
        walk->results.add (gimple_phi_result (i.phi ()));
    }
  return !bitmap_set_bit (walk->visited, out->dest->index)
         || only_returns_follow (walk, gsi_start_bb (out->dest));
}

static bool
only_returns_follow (struct walk *walk, gimple_stmt_iterator next)
{
  for (; !gsi_end_p (next); gsi_next (&next))
    {
      gimple *statement = gsi_stmt (next);
      if (is_gimple_debug (statement))
        continue;
      if (walk->fuel-- <= 0)
        return true;
      if (greturn *exit = dyn_cast<greturn *> (statement))
        return may_return_result (walk, gimple_return_retval (exit));
      if (gimple_call_builtin_p (statement, BUILT_IN_UNREACHABLE))
        return true;
      if (is_gimple_assign (statement) ? !pass_assignment (walk, statement)
                                       : gimple_has_side_effects (statement))
        return false;
    }
  for (edge out : gsi_bb (next)->succs)
    if (!(out->flags & EDGE_EH) && !pass_edge (walk, out))
      return false;
  return true;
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
may_become_jump (gcall *call)
{
  if (gimple_call_must_tail_p (call))
    return true;
  if (!flag_optimize_sibling_calls || gimple_call_internal_p (call)
      || gimple_call_noreturn_p (call) || passes_a_local (call))
    return false;
  struct walk walk;
  walk.call = call;
  walk.fuel = MAX_STATEMENTS;
  if (gimple_call_lhs (call))
    walk.results.add (gimple_call_lhs (call));
  gimple_stmt_iterator next = gsi_for_stmt (call);
  gsi_next (&next);
  return only_returns_follow (&walk, next);
}

bool
has_possible_jump (void)
{
  FOR_EACH_STATEMENT (i, cfun)
    if (gcall *call = dyn_cast<gcall *> (gsi_stmt (i)))
      if (may_become_jump (call))
        return true;
  return false;
}
