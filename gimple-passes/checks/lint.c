/* Warnings about how a function takes memory, before it is optimized.  */

#include "checks/checks.h"

#define MAX_DEFINITIONS 8

/* The constant that OPERAND is plainly computed as, or null.  */

static tree
constant_behind (tree operand, int depth)
{
  if (TREE_CODE (operand) == INTEGER_CST)
    return operand;
  if (TREE_CODE (operand) != SSA_NAME || !depth
      || !is_gimple_assign (SSA_NAME_DEF_STMT (operand)))
    return NULL_TREE;
  const gimple *definition = SSA_NAME_DEF_STMT (operand);
  enum tree_code code = gimple_assign_rhs_code (definition);
  tree a = constant_behind (gimple_assign_rhs1 (definition), depth - 1);
  if (a && TREE_CODE_CLASS (code) == tcc_unary)
    a = fold_unary (code, TREE_TYPE (operand), a);
  else if (a && TREE_CODE_CLASS (code) == tcc_binary)
    {
      tree b = constant_behind (gimple_assign_rhs2 (definition), depth - 1);
      a = b ? fold_binary (code, TREE_TYPE (operand), a, b) : NULL_TREE;
    }
  else if (!gimple_assign_single_p (definition))
    return NULL_TREE;
  return a && TREE_CODE (a) == INTEGER_CST ? a : NULL_TREE;
}

/* alloca is a macro of a system header, where no warning is given.  */

static location_t
warning_place (const gimple *call)
{
  return expansion_point_location_if_in_system_header (gimple_location (call));
}

static void
check_size (const gimple *call, tree size)
{
  tree constant = size ? constant_behind (size, MAX_DEFINITIONS) : NULL_TREE;
  if (constant
      && tree_int_cst_sign_bit (fold_convert (size_type_node, constant)))
    warning_at (warning_place (call), 0,
                "memopt: the size %E has its top bit set",
                fold_convert (ssizetype, constant));
}

static void
check_alloca (const struct points *points, gcall *call)
{
  check_size (call, gimple_call_arg (call, 0));
  if (gimple_call_alloca_for_var_p (call)
      && !gimple_call_builtin_p (call, BUILT_IN_ALLOCA))
    return;
  if (is_on_a_cycle (points, gimple_uid (call)))
    warning_at (
        warning_place (call), 0,
        "memopt: %<alloca%> in a loop grows the stack with each round");
  else if (constant_behind (gimple_call_arg (call, 0), MAX_DEFINITIONS)
           && gimple_bb (call) != single_succ (ENTRY_BLOCK_PTR_FOR_FN (cfun)))
    warning_at (warning_place (call), 0,
                "memopt: %<alloca%> of a constant size outside the entry "
                "block; an array would do");
}

void
lint_function (void)
{
  struct points *points = points_new ();
  struct request request;
  FOR_EACH_CALL (call, cfun)
    if (gimple_alloca_call_p (call))
      check_alloca (points, call);
    else if (describe_request (call, &request))
      for (enum role role : { ROLE_SIZE, ROLE_COUNT })
        if (!request_argument (&request, ROLE_STRING))
          check_size (request.call, request_argument (&request, role));
  points_free (points);
}
