/* The region comes in as the static chain, which leaves the arguments where
   they are, variadic ones included.  */

#include "heap/rewrite/storage.h"

#include "tree-inline.h"
#include "varasm.h"

cgraph_node *
copy_function (cgraph_node *node, const char *suffix)
{
  /* The copy is outside the group, but needs what is private to it.  */
  if (uses_comdat_local (node))
    leave_comdat_group (node);
  cgraph_node *copy = node->create_version_clone_with_body (
      vNULL, NULL, NULL, NULL, NULL, suffix);
  tree decl = copy->decl;
  DECL_PRESERVE_P (decl) = false;
  if (!flag_ltrans && (DECL_WEAK (node->decl) || node->get_comdat_group ()))
    resolve_unique_section (decl, 0, true);
  set_decl_built_in_function (decl, NOT_BUILT_IN, 0);
  return copy;
}

cgraph_node *
create_clone (cgraph_node *node)
{
  cgraph_node *copy = copy_function (node, "memopt");
  tree decl = copy->decl;
  DECL_PURE_P (decl) = TREE_READONLY (decl) = false;
  DECL_LOOPING_CONST_OR_PURE_P (decl) = false;
  DECL_STATIC_CHAIN (decl) = true;
  tree chain
      = build_decl (DECL_SOURCE_LOCATION (decl), PARM_DECL,
                    get_identifier ("memopt.region"), region_pointer_type ());
  DECL_ARG_TYPE (chain) = TREE_TYPE (chain);
  DECL_CONTEXT (chain) = decl;
  DECL_ARTIFICIAL (chain) = DECL_IGNORED_P (chain) = true;
  TREE_USED (chain) = TREE_READONLY (chain) = true;
  DECL_STRUCT_FUNCTION (decl)->static_chain_decl = chain;
  return copy;
}
