/* Rescuing a local.

       int count = 0;               int *count = GC_malloc (sizeof (int));
       return &count;         =>    *count = 0;
                                    return count;

   Each life of the variable gets a block of its own, which the collector keeps
   for as long as anything points to it.  A program that was right cannot tell,
   since a block outlives the frame.  */

#include "checks/checks.h"

static gcall *
build_allocation (tree size)
{
  tree allocator = external_function (
      is_compiling_d () ? "_d_allocmemory" : "GC_malloc",
      build_function_type_list (ptr_type_node, size_type_node, NULL_TREE));
  gcall *call
      = gimple_build_call (allocator, 1, fold_convert (size_type_node, size));
  gimple_call_set_lhs (call, make_ssa_name (ptr_type_node));
  return call;
}

static void
move_to_heap (tree variable)
{
  struct points *points = points_new ();
  calculate_dominance_info (CDI_DOMINATORS);
  struct mention_table *mentions = mention_table_new ();
  struct crossing start
      = find_scope_start (points, find_local (mentions, variable));
  mention_table_free (mentions);
  free_dominance_info (CDI_DOMINATORS);
  gcall *call = build_allocation (DECL_SIZE_UNIT (variable));
  gimple *anchor = gimple_build_nop ();
  gimple_set_location (call, DECL_SOURCE_LOCATION (variable));
  insert_at_crossing (points, start, call);
  insert_at_crossing (points, start, anchor);
  gsi_commit_edge_inserts ();
  points_free (points);
  const struct substitution change
      = { variable, gimple_call_lhs (call), 0, DECL_ALIGN (variable), false,
          anchor };
  substitute (&change);
  remove_statement (anchor);
}

static struct verdict
can_rescue (tree variable, const struct subject *subject)
{
  if (has_abnormal_flow ())
    return refused (REASON_ABNORMAL_FLOW);
  if (DECL_ALIGN_UNIT (variable) > BLOCK_ALIGN)
    return refused (REASON_UNKNOWN_ALIGNMENT);
  if (subject->bytes <= 0 || TREE_CODE (variable) == RESULT_DECL
      || DECL_HAS_VALUE_EXPR_P (variable)
      || (TREE_CODE (variable) == PARM_DECL
          && (TREE_THIS_VOLATILE (variable) || cfun->stdarg)))
    return refused (REASON_NOT_UNDERSTOOD);
  return ask_gate (subject, TRANSFORM_RESCUE);
}

void
rescue (tree variable)
{
  push_cfun (DECL_STRUCT_FUNCTION (DECL_CONTEXT (variable)));
  struct subject subject = local_subject (variable, NULL);
  struct verdict verdict = can_rescue (variable, &subject);
  if (!allows (verdict))
    {
      char *cause = describe_path_end (verdict.path);
      warning_at (subject.location, 0, "memopt: %qD cannot be rescued: %s",
                  variable, cause);
      free (cause);
    }
  else
    {

      move_to_heap (TREE_CODE (variable) == PARM_DECL
                        ? copy_to_local (variable)
                        : variable);
      update_virtual_operands ();
      cgraph_edge::rebuild_edges ();
      remark_done (&subject, TRANSFORM_RESCUE,
                   "is allocated from the collector");
    }
  pop_cfun ();
}

static bool
is_local_address (tree value)
{
  while (CONVERT_EXPR_P (value) || TREE_CODE (value) == POINTER_PLUS_EXPR
         || TREE_CODE (value) == NON_LVALUE_EXPR)
    value = TREE_OPERAND (value, 0);
  if (TREE_CODE (value) != ADDR_EXPR)
    return false;
  tree base = get_base_address (TREE_OPERAND (value, 0));
  return base && auto_var_p (base);
}

static tree
restore_address (tree *node, int *, void *)
{
  if ((TREE_CODE (*node) != MODIFY_EXPR && TREE_CODE (*node) != INIT_EXPR)
      || TREE_CODE (TREE_OPERAND (*node, 0)) != RESULT_DECL)
    return NULL_TREE;
  tree value = TREE_OPERAND (*node, 1);
  if (TREE_CODE (value) == COMPOUND_EXPR
      && integer_zerop (TREE_OPERAND (value, 1))
      && is_local_address (TREE_OPERAND (value, 0)))
    TREE_OPERAND (*node, 1) = TREE_OPERAND (value, 0);
  return NULL_TREE;
}

void
restore_returned_addresses (tree function)
{
  walk_tree_without_duplicates (&DECL_SAVED_TREE (function), restore_address,
                                NULL);
}
