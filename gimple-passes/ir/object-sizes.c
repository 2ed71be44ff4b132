/* The sizes of blocks.

       p = malloc (40);                  p = sized (&slot, 40, 1);
       n = __builtin_object_size (p, 0);

   GCC answers such a question just after blocks have been moved.  It would
   find the size of a slot, which is rounded up, or none at all.  So until then
   the address goes through a function with the allocator's "alloc_size".  */

#include "ir/emitter.h"

static tree sized;

static tree
declare_sized (void)
{
  tree positions = tree_cons (
      NULL_TREE, build_int_cst (integer_type_node, 2),
      build_tree_list (NULL_TREE, build_int_cst (integer_type_node, 3)));
  tree type = build_function_type_list (
      ptr_type_node, ptr_type_node, size_type_node, size_type_node, NULL_TREE);
  tree function = external_function (
      STORAGE_PREFIX "sized",
      build_type_attribute_variant (
          type, build_tree_list (get_identifier ("alloc_size"), positions)));
  TREE_READONLY (function) = true;
  return keep_tree (function);
}

bool
asks_for_object_sizes (void)
{
  FOR_EACH_CALL (call, cfun)
    switch (gimple_call_combined_fn (call))
      {
      CASE_CFN_OBJECT_SIZE:
        return true;
      default:
        break;
      }
  return false;
}

/* The argument of CALL that the first item of the list POSITIONS names, or 1
   if there is none.  */

static tree
factor (const gcall *call, tree positions)
{
  return positions ? gimple_call_arg (
             call, TREE_INT_CST_LOW (TREE_VALUE (positions)) - 1)
                   : size_one_node;
}

void
keep_object_size (gcall *call)
{
  tree callee = gimple_call_fndecl (call), lhs = gimple_call_lhs (call);
  tree type = callee ? TREE_TYPE (callee) : gimple_call_fntype (call);
  tree attribute = lookup_attribute ("alloc_size", TYPE_ATTRIBUTES (type));
  if (!attribute || !lhs || TREE_CODE (lhs) != SSA_NAME)
    return;
  if (!sized)
    sized = declare_sized ();
  tree block = make_ssa_name (TREE_TYPE (lhs)),
       positions = TREE_VALUE (attribute);
  gimple_call_set_lhs (call, block);
  update_stmt (call);
  struct emitter code = emitter_after (call);
  emit_call (&code, sized, block, factor (call, positions),
             factor (call, TREE_CHAIN (positions)));
  /* GCC would lose some sizes in a copy of the result.  */
  gimple *stand_in = gsi_stmt (gsi_last_bb (code.block));
  tree unused = gimple_call_lhs (stand_in);
  gimple_call_set_lhs (stand_in, lhs);
  release_ssa_name (unused);
}

static bool
remove_if_sized (gcall *call)
{
  return replace_by_first_argument (call, sized);
}

void
remove_size_calls (void)
{
  if (sized)
    rewrite_calls (remove_if_sized);
}
