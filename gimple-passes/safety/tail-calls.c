/* Foreseeing tail calls.  GCC finds them late, after it has cleaned up what
   follows the call, so whatever could vanish by then is overlooked here:
   arithmetic, loads, stores to locals and to new blocks, calls of functions
   that may turn out empty, and tests that lead only to returns or that may be
   folded.

   That is good enough where a mistake costs one frame.  Where it could cost
   one for each round of a loop, GCC itself is asked (stock-tails.c).  */

#include "safety/safety.h"

#include "ipa-utils.h"

/* How many statements after a call are looked at.  If they settle nothing, the
   call counts as a tail call.  */
#define MAX_STATEMENTS 512

/* How many definitions back a test is followed.  */
#define MAX_DEPTH 4

/* GCC unrolls no loop completely that has more rounds, by default.  */
#define MAX_UNROLLED_ROUNDS 16

struct return_walk
{
  gcall *call;
  hash_set<tree> results; /* The names and locals that may have its result.  */
  /* By block, whether only returns follow.  One that is being looked at
     counts as if they did.  */
  hash_map<basic_block, bool> verdicts;
  int fuel;
};

bool
is_self_call (const gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  return callee && recursive_call_p (current_function_decl, callee);
}

/* Whether returning VALUE may be returning the call's result.  A function that
   calls itself can also accumulate it, or return a constant.  */

static bool
may_return_result (struct return_walk *walk, tree value)
{
  if (!value || is_self_call (walk->call) || is_empty_type (TREE_TYPE (value)))
    return true;
  if (is_aggregate (value)
      && size_of_type (TREE_TYPE (value))
             != size_of_type (gimple_call_return_type (walk->call)))
    return false;
  return gimple_call_lhs (walk->call)
         && (TREE_CODE (value) != SSA_NAME || walk->results.contains (value));
}

/* Whether VARIABLE is a flag that nothing sets.  Before link time, that cannot
   be told of any static variable.  */

static bool
is_fixed_flag (tree variable)
{
  return VAR_P (variable) && is_global_var (variable)
         && !TREE_THIS_VOLATILE (variable)
         && (TREE_READONLY (variable) || flag_generate_lto);
}

/* Whether GCC may come to know the value of OPERAND.  */

static bool
may_become_constant (tree operand, int depth)
{
  if (TREE_CODE (operand) != SSA_NAME)
    return is_gimple_min_invariant (operand)
           || is_fixed_flag (get_base_address (operand));
  gimple *definition = SSA_NAME_DEF_STMT (operand);
  if (!depth-- || SSA_NAME_IS_DEFAULT_DEF (operand))
    return false;
  if (gphi *phi = dyn_cast<gphi *> (definition))
    {
      bool may = false;
      for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
        may |= may_become_constant (gimple_phi_arg_def (phi, i), depth);
      return may
             && !(is_in_loop (phi)
                  && gimple_bb (phi)->loop_father->header == gimple_bb (phi));
    }
  if (!is_gimple_assign (definition))
    return is_gimple_call (definition)
           && (gimple_call_flags (definition) & (ECF_CONST | ECF_PURE));
  unsigned known = 0, operands = gimple_num_ops (definition) - 1;
  for (unsigned i = 1; i <= operands; i++)
    known += may_become_constant (gimple_op (definition, i), depth);
  return known == operands
         || (known && gimple_assign_rhs_code (definition) == BIT_AND_EXPR
             && TREE_CODE (gimple_assign_rhs2 (definition)) != INTEGER_CST);
}

/* Whether a test other than TEST looks at NAME, and so may decide it.  */

static bool
is_tested_again (tree name, const gimple *test)
{
  use_list uses;
  if (TREE_CODE (name) == SSA_NAME && !is_in_loop (test))
    find_uses (name, &uses);
  for (struct name_use use : uses)
    if (use.statement != test && is_a<gcond *> (use.statement))
      return true;
  return false;
}

/* Whether GCC may drop some of the ways out of BLOCK.  */

static bool
may_be_folded (basic_block block)
{
  gimple *last = gsi_stmt (gsi_last_nondebug_bb (block));
  if (const gswitch *choice = safe_dyn_cast<gswitch *> (last))
    return may_become_constant (gimple_switch_index (choice), MAX_DEPTH);
  if (!last || !is_a<gcond *> (last))
    return false;
  if (is_in_loop (last) && loop_exits_from_bb_p (block->loop_father, block)
      && IN_RANGE (get_max_loop_iterations_int (block->loop_father), 0,
                   MAX_UNROLLED_ROUNDS))
    return true;
  return may_become_constant (gimple_cond_rhs (last), MAX_DEPTH)
         && (may_become_constant (gimple_cond_lhs (last), MAX_DEPTH)
             || is_tested_again (gimple_cond_lhs (last), last));
}

/* Whether STATEMENT calls a function that may turn out to do nothing, since it
   depends on a flag or has been cloned for constant arguments.  */

static bool
may_turn_out_empty (const gimple *statement)
{
  tree callee = callee_of (statement);
  if (tree pointer = !callee && is_gimple_call (statement)
                         ? gimple_call_fn (statement)
                         : NULL_TREE)
    return may_become_constant (pointer, MAX_DEPTH);
  cgraph_node *node = callee ? cgraph_node::get (callee) : NULL;
  if (!node || !node->definition || gimple_call_lhs (statement))
    return false;
  ipa_ref *reference;
  for (unsigned i = 0; node->iterate_reference (i, reference); i++)
    if (reference->use == IPA_REF_LOAD
        && is_fixed_flag (reference->referred->decl))
      return true;
  return strstr (linker_name (callee), "constprop");
}

/* Whether STORE may turn out dead.  */

static bool
may_be_dead (gimple *store)
{
  tree base = get_base_address (gimple_assign_lhs (store));
  if (TREE_CODE (base) != MEM_REF
      || TREE_CODE (TREE_OPERAND (base, 0)) != SSA_NAME)
    return auto_var_p (base);
  const gimple *definition = SSA_NAME_DEF_STMT (TREE_OPERAND (base, 0));
  return is_gimple_call (definition)
         && (gimple_call_flags (definition) & ECF_MALLOC);
}

static bool
is_result (struct return_walk *walk, tree operand)
{
  tree result = gimple_call_lhs (walk->call);
  tree base = get_base_address (operand);
  return base && (walk->results.contains (base) || base == result);
}

/* Whether the assignment STATEMENT may come to do nothing but hand on the
   result: its other operands may yet turn out neutral.  */

static bool
hands_result_on (struct return_walk *walk, gimple *statement)
{
  bool has_result = false, may_be_neutral = true;
  for (unsigned i = 1; i < gimple_num_ops (statement); i++)
    {
      tree operand = gimple_op (statement, i);
      has_result |= is_result (walk, operand);
      may_be_neutral &= is_result (walk, operand)
                        || (TREE_CODE (operand) != INTEGER_CST
                            && may_become_constant (operand, MAX_DEPTH));
    }
  return has_result && may_be_neutral;
}

/* Whether the assignment STATEMENT may vanish or move before the call.  */

static bool
pass_assignment (struct return_walk *walk, gimple *statement)
{
  tree lhs = gimple_assign_lhs (statement);
  if (gimple_clobber_p (statement))
    return true;
  if (hands_result_on (walk, statement))
    walk->results.add (get_base_address (lhs));
  return TREE_CODE (lhs) == SSA_NAME || may_be_dead (statement);
}

/* Whether STATEMENT, which is no assignment, may vanish.  GCC deletes a free
   along with its malloc, and the restore of a stack that has not moved.  */

static bool
may_vanish (const gimple *statement)
{
  if (!gimple_has_side_effects (statement) || may_turn_out_empty (statement)
      || gimple_call_builtin_p (statement, BUILT_IN_STACK_RESTORE))
    return true;
  return gimple_call_builtin_p (statement, BUILT_IN_FREE)
         && may_become_constant (gimple_call_arg (statement, 0), MAX_DEPTH);
}

static bool only_returns_follow (struct return_walk *, gimple_stmt_iterator);

static bool
pass_edge (struct return_walk *walk, edge out)
{
  for (gphi_iterator i = gsi_start_phis (out->dest); !gsi_end_p (i);
       gsi_next (&i))
    {
      tree argument = PHI_ARG_DEF_FROM_EDGE (i.phi (), out);
      if (TREE_CODE (argument) != SSA_NAME
          || walk->results.contains (argument))
        walk->results.add (gimple_phi_result (i.phi ()));
    }
  if (const bool *known = walk->verdicts.get (out->dest))
    return *known;
  walk->verdicts.put (out->dest, true);
  bool returns = only_returns_follow (walk, gsi_start_bb (out->dest));
  walk->verdicts.put (out->dest, returns);
  return returns;
}

/* Libraries state what they assume by a branch to __builtin_unreachable.  */

static bool
is_never_taken (edge out)
{
  return (out->flags & (EDGE_TRUE_VALUE | EDGE_FALSE_VALUE))
         && gimple_seq_unreachable_p (bb_seq (out->dest));
}

static bool
pass_branch (struct return_walk *walk, basic_block block)
{
  bool one_is_enough = !single_succ_p (block) && EDGE_COUNT (block->succs)
                       && may_be_folded (block);
  for (edge out : block->succs)
    if (!(out->flags & EDGE_EH) && !is_never_taken (out)
        && pass_edge (walk, out) == one_is_enough)
      return one_is_enough;
  return !one_is_enough;
}

static bool
only_returns_follow (struct return_walk *walk, gimple_stmt_iterator next)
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
      if (is_a<gresx *> (statement))
        return false;
      if (is_gimple_assign (statement) ? !pass_assignment (walk, statement)
                                       : !may_vanish (statement))
        return false;
    }
  return pass_branch (walk, gsi_bb (next));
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

static bool
can_be_jump (const gcall *call)
{
  return flag_optimize_sibling_calls && !gimple_call_internal_p (call)
         && !gimple_call_noreturn_p (call);
}

static gimple_stmt_iterator
place_after (gcall *call)
{
  gimple_stmt_iterator next = gsi_for_stmt (call);
  gsi_next (&next);
  return next;
}

bool
may_be_tail_call (gcall *call)
{
  if (gimple_call_must_tail_p (call))
    return true;
  if (!can_be_jump (call) || passes_a_local (call))
    return false;
  struct return_walk walk;
  walk.call = call;
  walk.fuel = MAX_STATEMENTS;
  if (gimple_call_lhs (call))
    walk.results.add (gimple_call_lhs (call));
  return only_returns_follow (&walk, place_after (call));
}

/* Whether no optimization can do away with STATEMENT, if it is reached.  */

static bool
is_lasting (const gimple *statement)
{
  tree callee = callee_of (statement);
  const cgraph_node *node = callee ? cgraph_node::get (callee) : NULL;
  if (!node)
    return gimple_has_volatile_ops (statement) && !gimple_clobber_p (statement)
           && !is_gimple_debug (statement);
  return !node->definition && !node->alias && !fndecl_built_in_p (callee)
         && gimple_has_side_effects (statement)
         && !DECL_IS_OPERATOR_NEW_P (callee)
         && !DECL_IS_OPERATOR_DELETE_P (callee);
}

bool
could_be_tail_call (gcall *call)
{
  auto_bitmap seen;
  auto_vec<gimple_stmt_iterator> work;
  int fuel = MAX_STATEMENTS;
  if (can_be_jump (call))
    work.safe_push (place_after (call));
  while (!work.is_empty ())
    {
      gimple_stmt_iterator i = work.pop ();
      for (; !gsi_end_p (i) && !is_lasting (gsi_stmt (i)); gsi_next (&i))
        if (is_a<greturn *> (gsi_stmt (i))
            || gimple_call_builtin_p (gsi_stmt (i), BUILT_IN_UNREACHABLE)
            || (!is_gimple_debug (gsi_stmt (i)) && !fuel--))
          return true;
      if (gsi_end_p (i))
        for (edge out : gsi_bb (i)->succs)
          if (!(out->flags & EDGE_EH) && !is_never_taken (out)
              && bitmap_set_bit (seen, out->dest->index))
            work.safe_push (gsi_start_bb (out->dest));
    }
  return false;
}

bool
has_possible_tail_call (void)
{
  FOR_EACH_CALL (call, cfun)
    if (may_be_tail_call (call))
      return true;
  return false;
}
