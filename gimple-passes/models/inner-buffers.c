/* A short string points into itself, and so does a hash table with one bucket.
   An index from there would seem to reach every field, so that a read of the
   characters looks like a read of the pointer.  But a pointer into such a
   buffer never leaves it.

   That only helps if GCC has not put the buffer's address in the place of an
   equal one, which may lead further.  It keeps the address of a member at
   offset 0 apart until it has folded __builtin_object_size, which is after
   blocks have been moved.  The string's buffer is such a member, and the
   bucket is wrapped to be one.  */

#include "models/inner-buffers.h"

#include "safety/gate.h"
#include "support/settings.h"

#define STRING_BUFFER "_M_local_buf"
#define BUCKET "_M_single_bucket"
#define WRAPPED_BUCKET STORAGE_PREFIX "bucket"

static bool
is_named (tree field, const char *name)
{
  return DECL_NAME (field) && id_equal (DECL_NAME (field), name)
         && (DECL_IN_SYSTEM_HEADER (field)
             || DECL_SOURCE_LOCATION (field) == BUILTINS_LOCATION);
}

static bool
is_member (tree reference, const char *name)
{
  return TREE_CODE (reference) == COMPONENT_REF
         && is_named (TREE_OPERAND (reference, 1), name);
}

static tree
wrapped (tree bucket)
{
  tree record = make_node (RECORD_TYPE), type = TREE_TYPE (bucket);
  tree field = build_decl (BUILTINS_LOCATION, FIELD_DECL,
                           get_identifier (WRAPPED_BUCKET), type);
  finish_builtin_struct (record, WRAPPED_BUCKET, field, NULL_TREE);
  return build3 (COMPONENT_REF, type,
                 build1 (VIEW_CONVERT_EXPR, record, bucket), field, NULL_TREE);
}

void
mark_single_buckets (void)
{
  if (!DECL_IN_SYSTEM_HEADER (current_function_decl)
      || !is_optimized (current_function_decl))
    return;
  const struct subject subject = general_subject ("class", "std::_Hashtable");
  FOR_EACH_STATEMENT (i, cfun)
    if (tree address = gimple_assign_single_p (gsi_stmt (i))
                           ? gimple_assign_rhs1 (gsi_stmt (i))
                           : NULL_TREE)
      if (TREE_CODE (address) == ADDR_EXPR
          && is_member (TREE_OPERAND (address, 0), BUCKET)
          && !is_gimple_min_invariant (address)
          && allows (ask_gate (&subject, TRANSFORM_MANUAL)))
        TREE_OPERAND (address, 0) = wrapped (TREE_OPERAND (address, 0));
}

/* Whether TYPE has a buffer of SIZE at OFFSET, with nothing larger in its
 * place.  */

static bool
has_buffer_at (tree type, HOST_WIDE_INT offset, HOST_WIDE_INT size)
{
  if (TREE_CODE (type) == ARRAY_TYPE)
    return size_of_type (TREE_TYPE (type)) > 0
           && has_buffer_at (TREE_TYPE (type),
                             offset % size_of_type (TREE_TYPE (type)), size);
  if (!RECORD_OR_UNION_TYPE_P (type) || offset < 0
      || offset >= size_of_type (type)
      || (TREE_CODE (type) == UNION_TYPE
          && size_of_type (type) > offset + size))
    return false;
  for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL
        && (is_named (field, STRING_BUFFER) || is_named (field, BUCKET)
                ? offset == int_byte_position (field)
                : has_buffer_at (TREE_TYPE (field),
                                 offset - int_byte_position (field), size)))
      return true;
  return false;
}

/* Whether GCC may have put the address of REFERENCE in the place of an equal
   one after all.  It does so for constants, and where it merges functions that
   it cannot tell apart by the types of their accesses.  */

static bool
may_stand_for_another (tree reference)
{
  poly_int64 offset;
  tree base = get_addr_base_and_unit_offset (reference, &offset);
  if (flag_ipa_icf_functions
      && (!flag_strict_aliasing || !flag_early_inlining || flag_no_inline))
    return true;
  return base && DECL_P (base)
         && !(offset.is_constant ()
              && has_buffer_at (TREE_TYPE (base), offset.to_constant (),
                                size_of_type (TREE_TYPE (reference))));
}

HOST_WIDE_INT
span_of_inner_buffer (tree reference)
{
  bool is_buffer = is_member (reference, WRAPPED_BUCKET)
                   || (is_member (reference, STRING_BUFFER)
                       && !settings.disabled[TRANSFORM_STRING]);
  return is_buffer && !may_stand_for_another (reference)
             ? size_of_type (TREE_TYPE (reference))
             : 0;
}
