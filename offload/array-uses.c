/* Following an array's address through the SSA names of its function.  */

#include "device.h"

bool
refers_to (const struct array_uses *uses, tree operand)
{
  if (!operand || !(DECL_P (operand) || REFERENCE_CLASS_P (operand)))
    return false;
  tree pointer = pointer_of (operand);
  return pointer ? points_into (uses, pointer)
                 : get_base_address (operand) == uses->array;
}

bool
points_into (const struct array_uses *uses, tree operand)
{
  if (TREE_CODE (operand) == SSA_NAME)
    return bitmap_bit_p (uses->versions, SSA_NAME_VERSION (operand));
  return TREE_CODE (operand) == ADDR_EXPR
         && refers_to (uses, TREE_OPERAND (operand, 0));
}

bool
compares_pointers (const gimple *statement)
{
  if (!is_gimple_assign (statement))
    return gimple_code (statement) == GIMPLE_COND;
  enum tree_code code = gimple_assign_rhs_code (statement);
  return code == POINTER_DIFF_EXPR || TREE_CODE_CLASS (code) == tcc_comparison;
}

/* The pointer that STATEMENT computes from one into the array, or null.  */

static tree
derived_by (const struct array_uses *uses, gimple *statement)
{
  tree result = gimple_code (statement) == GIMPLE_PHI
                    ? gimple_phi_result (statement)
                    : gimple_get_lhs (statement);
  if (!result || TREE_CODE (result) != SSA_NAME
      || !POINTER_TYPE_P (TREE_TYPE (result)) || is_gimple_call (statement))
    return NULL_TREE;
  if (gimple_code (statement) == GIMPLE_PHI)
    return result;
  enum tree_code code = gimple_assign_rhs_code (statement);
  return (code == SSA_NAME || code == ADDR_EXPR || code == POINTER_PLUS_EXPR
          || CONVERT_EXPR_CODE_P (code))
                 && points_into (uses, gimple_assign_rhs1 (statement))
             ? result
             : NULL_TREE;
}

void
find_array_uses (tree array, struct array_uses *uses)
{
  uses->array = array;
  struct mention_table *table = mention_table_new ();
  auto_vec<gimple *> work;
  work.safe_splice (find_local (table, array)->statements);
  mention_table_free (table);
  hash_set<gimple *> seen;
  for (unsigned i = 0; i < work.length (); i++)
    {
      if (seen.add (work[i]) || gimple_clobber_p (work[i]))
        continue;
      tree pointer = derived_by (uses, work[i]);
      (pointer ? uses->definitions : uses->statements).safe_push (work[i]);
      use_list more;
      if (pointer)
        {
          bitmap_set_bit (uses->versions, SSA_NAME_VERSION (pointer));
          find_uses (pointer, &more);
        }
      for (struct name_use use : more)
        work.safe_push (use.statement);
    }
}
