/* Recognizing copies.  */

#include "ir/emitter.h"

static bool
describe_assignment (gimple *statement, struct copy *copy)
{
  tree rhs = gimple_assign_rhs1 (statement);
  copy->to = gimple_assign_lhs (statement);
  poly_int64 offset, size, most;
  bool reverse;
  get_ref_base_and_extent (copy->to, &offset, &size, &most, &reverse);
  copy->size = size_of_type (TREE_TYPE (copy->to));
  if (TREE_CODE (rhs) == CONSTRUCTOR && !CONSTRUCTOR_NELTS (rhs))
    copy->byte = integer_zero_node;
  else
    copy->from = rhs;
  /* A C++ base class may be smaller than its type.  */
  return is_aggregate (copy->to) && !gimple_clobber_p (statement)
         && known_eq (size, copy->size * BITS_PER_UNIT)
         && (copy->byte
             || ((DECL_P (rhs) || REFERENCE_CLASS_P (rhs)
                  || TREE_CODE (rhs) == STRING_CST)
                 && size_of_type (TREE_TYPE (rhs)) == copy->size));
}

static bool
describe_call (gimple *call, struct copy *copy)
{
  bool fills = gimple_call_builtin_p (call, BUILT_IN_MEMSET);
  if (!(fills || gimple_call_builtin_p (call, BUILT_IN_MEMCPY)
        || gimple_call_builtin_p (call, BUILT_IN_MEMMOVE))
      || gimple_call_lhs (call)
      || !tree_fits_shwi_p (gimple_call_arg (call, 2)))
    return false;
  copy->size = tree_to_shwi (gimple_call_arg (call, 2));
  if (!IN_RANGE (copy->size, 1, MAX_COPY_BYTES))
    return false;
  tree bytes = build_array_type_nelts (unsigned_char_type_node, copy->size);
  copy->to = memory_at (bytes, gimple_call_arg (call, 0), 0);
  if (fills)
    copy->byte = gimple_call_arg (call, 1);
  else
    copy->from = memory_at (bytes, gimple_call_arg (call, 1), 0);
  return true;
}

bool
describe_copy (gimple *statement, struct copy *copy)
{
  *copy = { statement, NULL_TREE, NULL_TREE, NULL_TREE, 0 };
  bool described
      = gimple_assign_single_p (statement)
            ? gimple_vdef (statement) && describe_assignment (statement, copy)
            : describe_call (statement, copy);
  return described && IN_RANGE (copy->size, 1, MAX_COPY_BYTES)
         && !gimple_has_volatile_ops (statement)
         && !stmt_could_throw_p (cfun, statement);
}

bool
works_on_bytes (const gimple *statement)
{
  if (gimple_call_builtin_p (statement, BUILT_IN_MEMCMP))
    return true;
  return (gimple_call_builtin_p (statement, BUILT_IN_MEMCPY)
          || gimple_call_builtin_p (statement, BUILT_IN_MEMMOVE)
          || gimple_call_builtin_p (statement, BUILT_IN_MEMSET))
         && !gimple_call_lhs (statement);
}

unsigned char
string_byte (tree text, HOST_WIDE_INT index)
{
  return index < TREE_STRING_LENGTH (text) ? TREE_STRING_POINTER (text)[index]
                                           : 0;
}
