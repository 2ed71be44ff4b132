/* Looking through a type for words.  */

#include "ir/ir.h"

bool
is_volatile_word (tree type, bool is_volatile)
{
  return is_volatile && size_of_type (type) >= WORD_BYTES
         && (POINTER_TYPE_P (type) || INTEGRAL_TYPE_P (type));
}

/* Programs use integers as raw storage, and GDC writes an array of
   void as one of ubyte.  */

static bool
is_raw_word (tree type, bool)
{
  tree element = TREE_CODE (type) == ARRAY_TYPE ? TREE_TYPE (type) : type;
  return POINTER_TYPE_P (type)
         || (size_of_type (type) >= WORD_BYTES
             && TREE_CODE (element) == INTEGER_TYPE
             && !TYPE_STRING_FLAG (element));
}

/* Whether TYPE, or a member or element of it, passes TEST.  */

static bool
has_part (tree type, bool is_volatile, bool (*test) (tree, bool))
{
  is_volatile |= TYPE_VOLATILE (type);
  if (test (type, is_volatile))
    return true;
  if (TREE_CODE (type) == ARRAY_TYPE)
    return has_part (TREE_TYPE (type), is_volatile, test);
  if (RECORD_OR_UNION_TYPE_P (type))
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      if (TREE_CODE (field) == FIELD_DECL
          && has_part (TREE_TYPE (field),
                       is_volatile || TREE_THIS_VOLATILE (field), test))
        return true;
  return false;
}

bool
has_room_for_pointer (tree type)
{
  return has_part (type, false, is_raw_word);
}

bool
has_volatile_word (tree decl)
{
  return has_part (TREE_TYPE (decl), TREE_THIS_VOLATILE (decl),
                   is_volatile_word);
}
