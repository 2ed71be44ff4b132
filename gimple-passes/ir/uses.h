/* What a statement does with a pointer that it uses.  */

#ifndef MEMOPT_IR_USES_H
#define MEMOPT_IR_USES_H

#include "ir/gcc.h"

/* Whether REFERENCE is to memory at some offset from POINTER.  */

inline bool
is_through (tree reference, tree pointer)
{
  tree base = get_base_address (reference);
  return base && TREE_CODE (base) == MEM_REF
         && TREE_OPERAND (base, 0) == pointer;
}

/* Whether USE only computes another address from POINTER.  */

inline bool
derives_address (const gimple *use, tree pointer)
{
  if (!is_gimple_assign (use) || gimple_vuse (use)
      || !POINTER_TYPE_P (TREE_TYPE (gimple_assign_lhs (use))))
    return false;
  enum tree_code code = gimple_assign_rhs_code (use);
  if (code == ADDR_EXPR)
    return is_through (TREE_OPERAND (gimple_assign_rhs1 (use), 0), pointer);
  return code == SSA_NAME || code == POINTER_PLUS_EXPR
         || CONVERT_EXPR_CODE_P (code);
}

inline bool
is_null_test (const gimple *use)
{
  return gimple_code (use) == GIMPLE_COND
         && (gimple_cond_code (use) == EQ_EXPR
             || gimple_cond_code (use) == NE_EXPR)
         && integer_zerop (gimple_cond_rhs (use));
}

/* The size of the type through which the memory reference BASE is accessed.  A
   heap block may be smaller than that, if its last members go unused, but GCC
   assumes that no such access can be to a smaller variable.  */

inline HOST_WIDE_INT
view_size (tree base)
{
  if (!base || TREE_CODE (base) != MEM_REF || !flag_strict_aliasing)
    return 0;
  tree type = TREE_TYPE (TREE_TYPE (TREE_OPERAND (base, 1)));
  return COMPLETE_TYPE_P (type) ? size_of_type (type) : 0;
}

#endif
