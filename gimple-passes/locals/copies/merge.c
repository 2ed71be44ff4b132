/* What forward.c and backward.c have in common.  A local can live in other
   memory only if

   - the analysis sees all its uses, and none tells its address from another;
   - that memory is as aligned as those who get the address may assume;
   - it has the local's type, or else each access can be told that it has none;
   - a collector scans it, or does not run meanwhile, and does not need the
     local afterwards;
   - no tail call is lost to a variable that must now be in memory.  */

#include "locals/copies/merge.h"

#include "alias.h"
#include "builtins.h"
#include "ipa-reference.h"

/* A callee sees the address of its result, too.  */

static bool
is_plain_use (gimple *statement, tree local)
{
  if (!statement)
    return false;
  if (works_on_bytes (statement))
    return true;
  tree lhs
      = is_gimple_call (statement) ? gimple_call_lhs (statement) : NULL_TREE;
  return !(lhs && get_base_address (lhs) == local)
         && !walk_references (statement, local, NULL, NULL, is_reference_to);
}

void
prepare_merge (struct merge *merge)
{
  const struct frame *frame = merge->frame;
  merge->variable = variable_index (frame->liveness, merge->local);
  find_mentions (frame->points, mentions_of (frame->liveness, merge->local),
                 &merge->mentions);
  sbitmap used = points_in_use (frame->liveness, merge->variable);
  merge->range = points_after (frame->points, merge->mentions, used);
  sbitmap_free (used);
  merge->is_plain = true;
  for (int point : merge->mentions)
    {
      bitmap_set_bit (merge->range, point);
      merge->is_plain
          &= is_plain_use (frame->points->statements[point], merge->local);
    }
}

bool
is_same_copy (const struct merge *merge, int point, bool outward)
{
  struct copy copy;
  gimple *statement = merge->frame->points->statements[point];
  return statement && describe_copy (statement, &copy) && copy.from
         && is_whole (outward ? copy.from : copy.to, merge->local)
         && operand_equal_p (outward ? copy.to : copy.from, merge->other, 0)
         && get_alias_set (outward ? copy.to : copy.from)
                == get_alias_set (merge->other);
}

bool
has_fixed_address (const struct merge *merge)
{
  HOST_WIDE_INT offset, size;
  return fixed_part (merge->other, &offset, &size);
}

bool
is_constant_data (const struct merge *merge)
{
  tree base = get_base_address (merge->other);
  return VAR_P (base) && is_global_var (base) && TREE_READONLY (base);
}

bool
is_anchor (const struct merge *merge, int anchor)
{
  const struct points *points = merge->frame->points;
  for (int point : merge->mentions)
    if (!point_dominates (points, anchor, point))
      return false;
  return points->statements[anchor]
         && !bitmap_bit_p (merge->range, anchor - 1);
}

/* An inlined function's restrict pointers promise nothing past its end, and
   the merge may reach that far.  Clique 1 is the function's own.  */

static void
describe_other_side (const struct merge *merge, ao_ref *reference)
{
  tree other = unshare_expr (merge->other), base = get_base_address (other);
  if (TREE_CODE (base) == MEM_REF && MR_DEPENDENCE_CLIQUE (base) > 1)
    leave_clique (base);
  ao_ref_init (reference, other);
}

static bool
may_overlap (gimple *, tree, tree reference, void *other)
{
  ao_ref accessed;
  ao_ref_init (&accessed, reference);
  return refs_may_alias_p_1 (&accessed, (ao_ref *)other, false);
}

static bool
may_point_into (tree pointer, ao_ref *other)
{
  tree base = ao_ref_base (other);
  return ptr_derefs_may_alias_p (
      pointer, TREE_CODE (base) == MEM_REF
                   ? TREE_OPERAND (base, 0)
                   : build1 (ADDR_EXPR, ptr_type_node, base));
}

/* Whether CALL can only reach memory through arguments that are not to
   OTHER.  */

static bool
is_kept_away (gcall *call, ao_ref *other)
{
  if (!is_confined_call (call)
      || walk_references (call, other, may_overlap, may_overlap, NULL))
    return false;
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    if (POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (call, i))))
      if (may_point_into (gimple_call_arg (call, i), other))
        return false;
  return true;
}

/* Whether a collector would surely see the pointers in the other side.  */

static bool
is_scanned (const struct merge *merge)
{
  tree base = get_base_address (merge->other);
  return TREE_CODE (base) == PARM_DECL
         || (VAR_P (base) && !DECL_THREAD_LOCAL_P (base));
}

/* Types prove nothing here, since memory may change its type.  */

bool
may_touch_other_side (const struct merge *merge, gimple *statement,
                      bool reads_count)
{
  ao_ref other;
  if ((reads_count || !is_scanned (merge)) && may_collect (statement))
    return true;
  if (!gimple_vuse (statement))
    return false;
  describe_other_side (merge, &other);
  return (stmt_may_clobber_ref_p_1 (statement, &other, false)
          || (reads_count
              && ref_maybe_used_by_stmt_p (statement, &other, false)))
         && !(is_gimple_call (statement)
              && is_kept_away (as_a<gcall *> (statement), &other));
}

static bool
find_strict_function (void)
{
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (opt_for_fn (node->decl, flag_strict_aliasing))
      return true;
  return false;
}

/* Nothing has a type that matters in D, or if all functions are built with
   -fno-strict-aliasing.  In one that is built so, no type can be believed.  */

bool
has_same_type (const struct merge *merge)
{
  tree base = get_base_address (merge->other), type = TREE_TYPE (merge->local);
  static const bool any_is_strict = find_strict_function ();
  if (!any_is_strict || !get_alias_set (integer_type_node)
      || is_constant_data (merge))
    return true;
  if (!flag_strict_aliasing)
    return false;
  /* Raw storage says nothing of what is kept in it.  */
  if (!get_alias_set (type))
    return false;
  return (DECL_P (base) && types_compatible_p (TREE_TYPE (base), type)
          && get_alias_set (base) == get_alias_set (type))
         || (get_alias_set (merge->copy.to) == get_alias_set (type)
             && get_alias_set (merge->copy.from) == get_alias_set (type)
             && types_compatible_p (TREE_TYPE (merge->other), type));
}

bool
is_addressable (tree other)
{
  poly_int64 size, bit;
  tree offset;
  machine_mode mode;
  int is_unsigned, reverse, is_volatile = 0;
  tree base = get_inner_reference (other, &size, &bit, &offset, &mode,
                                   &is_unsigned, &reverse, &is_volatile);
  if (reverse || is_volatile || TREE_THIS_VOLATILE (base)
      || !bit.is_constant () || !multiple_p (bit, BITS_PER_UNIT)
      || !ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (base)))
      || maybe_ne (size, size_of_type (TREE_TYPE (other)) * BITS_PER_UNIT))
    return false;
  base = get_base_address (base);
  if (TREE_CODE (base) == RESULT_DECL)
    return aggregate_value_p (base, current_function_decl);
  if (TREE_CODE (base) == MEM_REF)
    return TREE_CODE (TREE_OPERAND (base, 0)) == SSA_NAME
           && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI (TREE_OPERAND (base, 0));
  /* GCC has listed the functions that touch such a static by name, and trusts
     that no other can: not even to synchronize with a thread that does.  */
  if (VAR_P (base) && TREE_STATIC (base) && varpool_node::get (base)
      && (ipa_reference_var_uid (base) != -1
          || varpool_node::get (base)->writeonly))
    return false;
  return (TREE_CODE (base) == PARM_DECL
          || (VAR_P (base) && !DECL_HARD_REGISTER (base)))
         && !is_gimple_reg (base) && !DECL_HAS_VALUE_EXPR_P (base);
}

/* Some statements take only a variable, and not any reference.  */

static bool
can_be_replaced (const struct merge *merge)
{
  for (int point : merge->mentions)
    if (const gimple *statement = merge->frame->points->statements[point])
      if (is_gimple_call (statement)
              ? gimple_call_internal_p (statement)
              : !is_gimple_assign (statement)
                    && gimple_code (statement) != GIMPLE_COND)
        return false;
  return true;
}

/* A tail call cannot pass on a parameter that is in the place of another
   argument.  */

static bool
costs_a_tail_call (const struct merge *merge)
{
  tree base = get_base_address (merge->other);
  for (int point : merge->mentions)
    if (gcall *call
        = safe_dyn_cast<gcall *> (merge->frame->points->statements[point]))
      if (TREE_CODE (base) == PARM_DECL && may_be_tail_call (call))
        return true;
  return is_private (base)
         && (TREE_ADDRESSABLE (merge->local) || !has_fixed_address (merge)
             || !merge->is_plain)
         && has_possible_tail_call ();
}

/* Whether the merge may lead GCC to build the result early, where a caller
   would see it half done.  */

static bool
may_hasten_result (const struct merge *merge)
{
  tree base = get_base_address (merge->other);
  return merge->is_plain && is_memory_local (base) && is_private (base)
         && may_become_result (base) && !can_write_result_anywhere ();
}

/* A collector sees only aligned words.  */

static bool
may_misalign_pointers (const struct merge *merge)
{
  if (get_object_alignment (merge->other)
      < MIN (POINTER_SIZE, DECL_ALIGN (merge->local)))
    FOR_EACH_POINT (point, merge->range)
      if (gimple *statement = merge->frame->points->statements[point])
        if (may_collect (statement))
          return true;
  return false;
}

struct verdict
can_merge (const struct merge *merge)
{
  struct verdict verdict = can_share_address (merge->frame, merge->variable);
  if (!allows (verdict))
    return verdict;
  if (!is_addressable (merge->other) || !can_be_replaced (merge))
    return refused (REASON_NOT_UNDERSTOOD);
  if (get_object_alignment (merge->other) < DECL_ALIGN (merge->local)
      && (!merge->is_plain || STRICT_ALIGNMENT))
    return refused (REASON_MISALIGNED);
  if (may_misalign_pointers (merge))
    return refused (REASON_MISALIGNED);
  if (!merge->is_plain && !has_same_type (merge))
    return refused (REASON_OTHER_TYPE);
  if (may_hasten_result (merge))
    return refused (REASON_UNFINISHED);
  verdict = ask_collector (merge->local, merge->range);
  return allows (verdict)
             ? refused_if (costs_a_tail_call (merge), REASON_TAIL_CALL)
             : verdict;
}
