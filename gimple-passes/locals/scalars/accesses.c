/* Describing accesses.  */

#include "locals/scalars/scalars.h"

#include "builtins.h"

bool
is_plain_scalar (tree type, HOST_WIDE_INT size)
{
  if (size > MAX_FIXED_MODE_SIZE)
    return false;
  bool is_full = size == size_of_type (type) * BITS_PER_UNIT;
  if (INTEGRAL_TYPE_P (type))
    return is_full || TYPE_PRECISION (type) == size;
  return is_full
         && (POINTER_TYPE_P (type)
             || (SCALAR_FLOAT_TYPE_P (type) && TYPE_PRECISION (type) == size));
}

tree
view_of (tree side, tree type, HOST_WIDE_INT offset)
{
  if (TREE_CODE (side) != MEM_REF)
    return build3 (BIT_FIELD_REF, type, unshare_expr (side), TYPE_SIZE (type),
                   bitsize_int (offset));
  unsigned align = get_object_alignment (side);
  if (offset)
    align = MIN (align, least_bit_hwi (offset));
  tree start = TREE_OPERAND (side, 1);
  return build2 (MEM_REF,
                 align < TYPE_ALIGN (type) ? build_aligned_type (type, align)
                                           : type,
                 unshare_expr (TREE_OPERAND (side, 0)),
                 int_const_binop (PLUS_EXPR, start,
                                  build_int_cst (TREE_TYPE (start),
                                                 offset / BITS_PER_UNIT)));
}

tree *
scalar_reference (gimple *statement)
{
  if (!gimple_assign_single_p (statement) || !gimple_vuse (statement)
      || gimple_clobber_p (statement)
      || is_aggregate (gimple_assign_lhs (statement))
      || gimple_has_volatile_ops (statement)
      || stmt_could_throw_p (cfun, statement))
    return NULL;
  return gimple_vdef (statement) ? gimple_assign_lhs_ptr (statement)
                                 : gimple_assign_rhs1_ptr (statement);
}

/* Whether the scalar access STATEMENT may store the address of VARIABLE.  */

static bool
may_store_address (const gimple *statement, tree variable)
{
  tree stored = gimple_assign_rhs1 (statement);
  return gimple_vdef (statement)
         && (!is_gimple_val (stored)
             || (TREE_CODE (stored) == ADDR_EXPR
                 && get_base_address (TREE_OPERAND (stored, 0)) == variable));
}

static bool
describe_scalar (tree reference, tree variable, struct local_access *access)
{
  access->kind = gimple_vdef (access->statement) ? LOCAL_STORE : LOCAL_LOAD;
  access->type = TYPE_MAIN_VARIANT (TREE_TYPE (reference));
  return fixed_part (reference, &access->offset, &access->size) == variable
         && is_plain_scalar (access->type, access->size)
         && !may_store_address (access->statement, variable);
}

/* Set *OFFSET to where the side SIDE of a copy is in VARIABLE.  */

static bool
locate_side (tree side, tree variable, HOST_WIDE_INT *offset)
{
  HOST_WIDE_INT size;
  poly_int64 bit, bits, most;
  bool reverse;
  *offset = ELSEWHERE;
  if (!side || TREE_CODE (side) == STRING_CST)
    return true;
  if (get_base_address (side) == variable)
    return fixed_part (side, offset, &size) && *offset % BITS_PER_UNIT == 0;
  get_ref_base_and_extent (side, &bit, &bits, &most, &reverse);
  return !reverse
         && !(AGGREGATE_TYPE_P (TREE_TYPE (side))
              && TYPE_REVERSE_STORAGE_ORDER (TREE_TYPE (side)))
         && !contains_bitfld_component_ref_p (side)
         && ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (side)))
         && !(VAR_P (get_base_address (side))
              && DECL_HARD_REGISTER (get_base_address (side)))
         && TREE_CODE (get_base_address (side)) != SSA_NAME
         && !CONSTANT_CLASS_P (get_base_address (side));
}

bool
describe_access (gimple *statement, tree variable, struct local_access *access)
{
  *access = {};
  access->statement = statement;
  if (gimple_clobber_p (statement))
    {
      access->kind = LOCAL_CLOBBER;
      return true;
    }
  if (const tree *reference = scalar_reference (statement))
    return describe_scalar (*reference, variable, access);
  if (!describe_copy (statement, &access->copy))
    return false;
  access->kind = LOCAL_COPY;
  access->size = access->copy.size * BITS_PER_UNIT;
  return locate_side (access->copy.to, variable, &access->offset)
         && locate_side (access->copy.from, variable, &access->source_offset)
         && (access->offset != ELSEWHERE
             || access->source_offset != ELSEWHERE);
}

tree
indexed_element (gimple *statement, tree variable)
{
  const tree *reference = scalar_reference (statement);
  if (!reference || get_base_address (*reference) != variable
      || may_store_address (statement, variable))
    return NULL_TREE;
  tree element = NULL_TREE;
  for (tree part = *reference; handled_component_p (part);
       part = TREE_OPERAND (part, 0))
    if (TREE_CODE (part) == ARRAY_REF
        && TREE_CODE (TREE_OPERAND (part, 1)) == SSA_NAME)
      {
        if (element)
          return NULL_TREE;
        element = part;
      }
  return element && integer_zerop (array_ref_low_bound (element))
                 && !array_ref_flexible_size_p (element)
             ? element
             : NULL_TREE;
}
