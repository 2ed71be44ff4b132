/* Registering the attributes, and checking what they are put on.  */

#include "declarations.h"
#include "models/models.h"

#include "plugin.h"

/* The type of FUNCTION's parameter at POSITION, counted from 1, or null.  */

static tree
parameter_type (tree function, tree position)
{
  if (!tree_fits_uhwi_p (position)
      || !IN_RANGE (tree_to_uhwi (position), 1, MAX_MODEL_PARAMETERS))
    return NULL_TREE;
  tree parameter = chain_index (tree_to_uhwi (position) - 1,
                                TYPE_ARG_TYPES (TREE_TYPE (function)));
  return parameter ? TREE_VALUE (parameter) : NULL_TREE;
}

/* Whether TYPE is one of the front end's own, such as a template's
   parameter.  */

static bool
is_undecided (tree type)
{
  return TREE_CODE (type) > LAST_AND_UNUSED_TREE_CODE;
}

static bool
check_positions (tree function, tree name, tree arguments, bool are_sizes)
{
  for (; arguments; arguments = TREE_CHAIN (arguments))
    {
      tree position = tree_strip_any_location_wrapper (TREE_VALUE (arguments));
      if ((TREE_CODE (position) == CONST_DECL
           || (VAR_P (position) && TREE_READONLY (position)))
          && DECL_INITIAL (position))
        position = tree_strip_any_location_wrapper (DECL_INITIAL (position));
      TREE_PURPOSE (arguments) = build_int_cst (
          integer_type_node, type_num_arguments (TREE_TYPE (function)));
      TREE_VALUE (arguments) = position;
      tree type = parameter_type (function, position);
      if (!type
          || !(
              is_undecided (type)
              || (are_sizes ? INTEGRAL_TYPE_P (type) : POINTER_TYPE_P (type))))
        {
          error ("memopt: each argument of %qE must be the position, from 1 "
                 "to %d, of %s parameter of %qD",
                 name, MAX_MODEL_PARAMETERS,
                 are_sizes ? "an integer" : "a pointer", function);
          return false;
        }
    }
  return true;
}

static bool
check_attribute (tree function, tree name, tree arguments)
{
  if (TREE_CODE (function) != FUNCTION_DECL)
    {
      error ("memopt: %qE applies only to functions", name);
      return false;
    }
  bool allocates = is_attribute_p (ALLOCATOR_ATTRIBUTE, name)
                   || is_attribute_p (ZEROING_ATTRIBUTE, name);
  tree result = TREE_TYPE (TREE_TYPE (function));
  if (allocates && !POINTER_TYPE_P (result) && !is_undecided (result))
    error ("memopt: %qD must return a pointer to be an allocator", function);
  else if (is_attribute_p (DEALLOCATOR_ATTRIBUTE, name)
           && !VOID_TYPE_P (result) && !is_undecided (result))
    error ("memopt: %qD must return nothing to be a deallocator", function);
  else
    return check_positions (function, name, arguments, allocates);
  return false;
}

static tree
handle_attribute (tree *node, tree name, tree arguments, int, bool *drop)
{
  *drop = !check_attribute (*node, name, arguments);
  return NULL_TREE;
}

static void
declare_attributes (void *, void *)
{
#define ATTRIBUTE(name, least, most)                                          \
  {                                                                           \
    name, least, most, true, false, false, false, handle_attribute, NULL      \
  }
  static const struct attribute_spec attributes[] = {
    ATTRIBUTE (ALLOCATOR_ATTRIBUTE, 1, 2),
    ATTRIBUTE (ZEROING_ATTRIBUTE, 1, 2),
    ATTRIBUTE (DEALLOCATOR_ATTRIBUTE, 1, 1),
    ATTRIBUTE (NOESCAPE_ATTRIBUTE, 1, MAX_MODEL_PARAMETERS),
    ATTRIBUTE (LEAVE_ALONE_ATTRIBUTE, 0, 0),
    ATTRIBUTE (NO_HEAP_ATTRIBUTE, 0, 0),
    /* GDC applies a function's attributes to each new declaration of it.  */
    { note_name (NOTE_MARKED_WEAK), 0, 0, true, false, false, false, NULL,
      NULL },
  };
#undef ATTRIBUTE
  for (const struct attribute_spec &attribute : attributes)
    register_attribute (&attribute);
}

void
register_attributes (const char *plugin_name)
{
  register_callback (plugin_name, PLUGIN_ATTRIBUTES, declare_attributes, NULL);
}
