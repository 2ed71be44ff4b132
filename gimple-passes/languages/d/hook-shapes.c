/* Reading the signatures of template hooks.  */

#include "languages/d/d-passes.h"

#define MAX_OPERANDS 62

static tree
element_of (tree slice_type)
{
  return TREE_TYPE (TREE_TYPE (DECL_CHAIN (TYPE_FIELDS (slice_type))));
}

static int
slice_depth (tree type)
{
  return D_SLICE_P (type) ? 1 + slice_depth (element_of (type)) : 0;
}

static tree
referred_type (tree type)
{
  return TREE_CODE (type) == REFERENCE_TYPE ? TREE_TYPE (type) : type;
}

static void
note_shape (struct hook_shape shape)
{
  set_note (current_function_decl, NOTE_SHAPE,
            number_list (
                shape.unit,
                number_list (shape.depth,
                             number_list (shape.arrays,
                                          number_list (shape.references)))));
}

bool
find_shape (tree hook, struct hook_shape *shape)
{
  *shape
      = { note_number (hook, NOTE_SHAPE, 0), note_number (hook, NOTE_SHAPE, 1),
          note_number (hook, NOTE_SHAPE, 2),
          note_number (hook, NOTE_SHAPE, 3) };
  return has_note (hook, NOTE_SHAPE);
}

static bool
is_same_element (tree a, tree b)
{
  return size_of_type (a) == size_of_type (b)
         && slice_depth (a) == slice_depth (b)
         && (!AGGREGATE_TYPE_P (a) || D_SLICE_P (a)
             || TYPE_MAIN_VARIANT (a) == TYPE_MAIN_VARIANT (b));
}

static bool
is_untyped (tree type)
{
  return D_SLICE_P (type) ? is_untyped (element_of (type))
                          : VOID_TYPE_P (type);
}

/* Only GCC's type tells of a copy constructor.  The templates do not have an
   array of void scanned, and the C hooks do.  */

void
note_array_shape (bool joins)
{
  tree array = TREE_TYPE (TREE_TYPE (current_function_decl));
  array = POINTER_TYPE_P (array) ? TREE_TYPE (array) : array;
  if (!D_SLICE_P (array) || is_untyped (array)
      || TREE_ADDRESSABLE (strip_array_types (element_of (array))))
    return;
  HOST_WIDE_INT unit = size_of_type (element_of (array));
  if (unit < 0)
    return;
  struct hook_shape shape = { unit, slice_depth (array), 0, 0 };
  int index = 0;
  for (tree each = DECL_ARGUMENTS (current_function_decl); joins && each;
       each = DECL_CHAIN (each), index++)
    {
      tree type = referred_type (TREE_TYPE (each));
      bool is_array = slice_depth (type) == shape.depth;
      if (index == MAX_OPERANDS
          || !is_same_element (is_array ? element_of (type) : type,
                               element_of (array)))
        return;
      shape.arrays |= (HOST_WIDE_INT)is_array << index;
      shape.references |= (HOST_WIDE_INT)(type != TREE_TYPE (each)) << index;
    }
  note_shape (shape);
}
