/* Building references to memory, and taking them apart.  */

#include "ir/ir.h"

tree
memory_at (tree type, tree pointer, HOST_WIDE_INT offset)
{
  tree any = build_pointer_type_for_mode (char_type_node, ptr_mode, true);
  return fold_build2 (MEM_REF, type, unshare_expr (pointer),
                      build_int_cst (any, offset));
}

tree
part_of (tree type, tree aggregate, HOST_WIDE_INT offset)
{
  while (TREE_CODE (aggregate) == VIEW_CONVERT_EXPR)
    aggregate = TREE_OPERAND (aggregate, 0);
  aggregate = unshare_expr (aggregate);
  if (TREE_CODE (TREE_TYPE (aggregate)) == RECORD_TYPE)
    for (tree field = first_field (TREE_TYPE (aggregate)); field;
         field = DECL_CHAIN (field))
      if (TREE_CODE (field) == FIELD_DECL
          && int_byte_position (field) == offset && !DECL_BIT_FIELD (field)
          && POINTER_TYPE_P (TREE_TYPE (field)) == POINTER_TYPE_P (type)
          && TYPE_MODE (TREE_TYPE (field)) == TYPE_MODE (type)
          && is_gimple_reg_type (TREE_TYPE (field)))
        return build3 (COMPONENT_REF, TREE_TYPE (field), aggregate, field,
                       NULL_TREE);
  return build3 (BIT_FIELD_REF, type, aggregate, TYPE_SIZE (type),
                 bitsize_int (offset * BITS_PER_UNIT));
}

tree
pointer_of (tree reference)
{
  tree base = reference ? get_base_address (reference) : NULL_TREE;
  return base && TREE_CODE (base) == MEM_REF ? TREE_OPERAND (base, 0)
                                             : NULL_TREE;
}

HOST_WIDE_INT
view_size (tree base)
{
  if (!base || TREE_CODE (base) != MEM_REF || !flag_strict_aliasing)
    return 0;
  tree type = TREE_TYPE (TREE_TYPE (TREE_OPERAND (base, 1)));
  return COMPLETE_TYPE_P (type) ? size_of_type (type) : 0;
}

tree
fixed_part (tree reference, HOST_WIDE_INT *offset, HOST_WIDE_INT *size)
{
  bool reverse;
  tree base = get_ref_base_and_extent_hwi (reference, offset, size, &reverse);
  if (!base || !DECL_P (base) || reverse || *offset < 0 || *size <= 0)
    return NULL_TREE;
  HOST_WIDE_INT whole = size_of_type (TREE_TYPE (base));
  return *offset + *size <= MIN (whole, MAX_COPY_BYTES) * BITS_PER_UNIT
             ? base
             : NULL_TREE;
}

bool
is_whole (tree reference, tree variable)
{
  HOST_WIDE_INT offset, size;
  tree base = fixed_part (reference, &offset, &size);
  return base && base == variable
         && size == size_of_type (TREE_TYPE (variable)) * BITS_PER_UNIT;
}

tree
called_pointer (const gcall *call)
{
  tree target = gimple_call_fn (call);
  return target && TREE_CODE (target) == OBJ_TYPE_REF
             ? OBJ_TYPE_REF_EXPR (target)
             : target;
}
