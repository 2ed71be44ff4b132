/* Declarations of an allocator's other functions.  */

#include "heap/rewrite/helpers.h"

static tree
helper_type (enum helper helper)
{
  if (helper == HELPER_RELEASE)
    return build_function_type_list (void_type_node, ptr_type_node, NULL_TREE);
  return build_function_type_list (
      ptr_type_node, helper == HELPER_BASE ? ptr_type_node : size_type_node,
      NULL_TREE);
}

tree
weak_reference (const char *name, tree type)
{
  /* A name that the unit has taken for something of its own finds nothing.  */
  symtab_node *taken = symtab_node::get_for_asmname (get_identifier (name));
  if (taken && !(is_a<cgraph_node *> (taken) && TREE_PUBLIC (taken->decl)))
    name = STORAGE_PREFIX "nothing";
  tree function = external_function (
      IDENTIFIER_POINTER (create_tmp_var_name (STORAGE_PREFIX "helper")),
      type);
  TREE_PUBLIC (function) = false;
  DECL_WEAK (function) = true;
  add_attribute (function, "weakref", NULL_TREE);
  add_attribute (
      function, "alias",
      build_tree_list (NULL_TREE, build_string (strlen (name), name)));
  cgraph_node *node = cgraph_node::get_create (function);
  node->alias = node->weakref = node->transparent_alias = true;
  node->alias_target = get_identifier (name);
  return function;
}

tree
helper_function (const struct model *model, enum helper helper, bool may_throw)
{
  const char *name = model->allocator.helpers[helper];
  if (!name)
    return NULL_TREE;
  bool is_optional = model->built_in && model->scope != SCOPE_REMOVABLE
                     && helper != HELPER_ZEROED;
  tree function = (is_optional ? weak_reference : external_function) (
      name, helper_type (helper));
  TREE_NOTHROW (function) = !may_throw;
  return function;
}
