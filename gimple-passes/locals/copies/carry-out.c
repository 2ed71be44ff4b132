/* Carrying out a merge.  What restrict has promised within the local's range
   may no longer hold, since other pointers now lead to the same memory.  */

#include "locals/copies/merge.h"

#include "builtins.h"
#include "gimplify-me.h"

/* Return the address of REFERENCE less *OFFSET bytes, computed before
   PLACE.  */

static tree
address_before (gimple *place, tree reference, HOST_WIDE_INT *offset)
{
  poly_int64 size, bit;
  tree index;
  machine_mode mode;
  int is_unsigned, reverse, is_volatile = 0;
  tree base
      = get_inner_reference (unshare_expr (reference), &size, &bit, &index,
                             &mode, &is_unsigned, &reverse, &is_volatile);
  *offset = bit.to_constant () / BITS_PER_UNIT;
  tree pointer = TREE_CODE (base) == MEM_REF ? TREE_OPERAND (base, 0)
                                             : build_fold_addr_expr (base);
  if (TREE_CODE (base) == MEM_REF)
    *offset += int_cst_value (TREE_OPERAND (base, 1));
  if (!index)
    return pointer;
  if (DECL_P (get_base_address (base)))
    TREE_ADDRESSABLE (get_base_address (base)) = true;
  gimple_stmt_iterator i = gsi_for_stmt (place);
  index = fold_build2 (PLUS_EXPR, sizetype, fold_convert (sizetype, index),
                       size_int (*offset));
  *offset = 0;
  return force_gimple_operand_gsi (
      &i,
      fold_build_pointer_plus (fold_convert (ptr_type_node, pointer),
                               unshare_expr (index)),
      true, NULL_TREE, true, GSI_SAME_STMT);
}

static tree
exact_address_before (gimple *place, tree reference)
{
  HOST_WIDE_INT offset;
  tree pointer = address_before (place, reference, &offset);
  if (DECL_P (get_base_address (reference)))
    TREE_ADDRESSABLE (get_base_address (reference)) = true;
  gimple_stmt_iterator i = gsi_for_stmt (place);
  return force_gimple_operand_gsi (
      &i,
      fold_build_pointer_plus_hwi (fold_convert (ptr_type_node, pointer),
                                   offset),
      true, NULL_TREE, true, GSI_SAME_STMT);
}

static void
allow_overlap (gimple *statement)
{
  tree memmove = builtin_decl_implicit (BUILT_IN_MEMMOVE);
  struct copy copy;
  if (is_gimple_call (statement))
    gimple_call_set_fndecl (statement, memmove);
  else if (describe_copy (statement, &copy))
    {
      tree to = exact_address_before (statement, copy.to);
      tree from = exact_address_before (statement, copy.from);
      replace_statement (statement,
                         gimple_seq_alloc_with_stmt (gimple_build_call (
                             memmove, 3, to, from,
                             build_int_cst (size_type_node, copy.size))));
    }
}

static void
remove_statements (const struct merge *merge)
{
  const struct frame *frame = merge->frame;
  forget_indirect_clobbers (frame, merge->variable);
  for (int point : merge->removed)
    if (gimple_bb (frame->points->statements[point]))
      remove_statement (frame->points->statements[point]);
}

void
carry_out_merge (const struct merge *merge)
{
  const struct points *points = merge->frame->points;
  FOR_EACH_POINT (point, merge->range)
    if (points->statements[point] && gimple_bb (points->statements[point]))
      forget_restrict (points->statements[point]);

  gimple *anchor = gimple_build_nop ();
  gimple_stmt_iterator place
      = gsi_for_stmt (points->statements[merge->anchor]);
  gsi_insert_before (&place, anchor, GSI_NEW_STMT);
  for (gimple *statement : merge->hoisted)
    {
      gimple_stmt_iterator from = gsi_for_stmt (statement);
      gsi_move_before (&from, &place);
      reset_flow_sensitive_info (gimple_assign_lhs (statement));
    }
  struct substitution change = {
    merge->local,           NULL_TREE, 0, get_object_alignment (merge->other),
    !has_same_type (merge), anchor
  };
  change.pointer = address_before (anchor, merge->other, &change.offset);
  for (int overlapping : merge->overlapping)
    allow_overlap (points->statements[overlapping]);
  remove_statements (merge);
  substitute (&change);
  remove_statement (anchor);
}
