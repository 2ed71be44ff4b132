/* A short string points into itself, and so does a hash table with one bucket.
   An index from there would seem to reach every field, so that a read of the
   characters looks like a read of the pointer.  But a pointer into such a
   buffer never leaves it.

   That only helps if GCC has not put the buffer's address in the place of an
   equal one, which may lead further.  It keeps the address of a member at
   offset 0 apart until it has folded __builtin_object_size, which is after
   blocks have been moved.  The string's buffer is such a member, and the
   bucket is wrapped to be one (languages/cxx/marks.c).  */

#include "models/models.h"

#define STRING_BUFFER "_M_local_buf"

static bool
is_named (tree field, const char *name)
{
  return DECL_NAME (field) && id_equal (DECL_NAME (field), name)
         && (DECL_IN_SYSTEM_HEADER (field)
             || DECL_SOURCE_LOCATION (field) == BUILTINS_LOCATION);
}

bool
is_library_member (tree reference, const char *name)
{
  return TREE_CODE (reference) == COMPONENT_REF
         && is_named (TREE_OPERAND (reference, 1), name);
}

/* Whether TYPE has a buffer of SIZE at OFFSET, with nothing larger in its
   place.  */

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
        && (is_named (field, STRING_BUFFER) || is_named (field, SINGLE_BUCKET)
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
closed_span (tree reference)
{
  bool is_buffer = is_library_member (reference, WRAPPED_BUCKET)
                   || (is_library_member (reference, STRING_BUFFER)
                       && !settings.disabled[TRANSFORM_STRING]);
  return is_buffer && !may_stand_for_another (reference)
             ? size_of_type (TREE_TYPE (reference))
             : 0;
}

/* The argument of the function that manages a std::any is a union of what its
   operations take and give. */

int
union_side (tree reference)
{
  tree field = TREE_CODE (reference) == COMPONENT_REF
                   ? TREE_OPERAND (reference, 1)
                   : NULL_TREE;
  if (!field || !DECL_NAME (field)
      || TREE_CODE (DECL_CONTEXT (field)) != UNION_TYPE
      || !startswith (linker_name (current_function_decl),
                      "_ZNSt3any17_Manager_"))
    return 0;
  return id_equal (DECL_NAME (field), "_M_any") ? 1
         : id_equal (DECL_NAME (field), "_M_obj")
                 || id_equal (DECL_NAME (field), "_M_typeinfo")
             ? 2
             : 0;
}
