/* Building in place: the producers of a value write it where it is going.

       struct big scratch;
       fill (&scratch);        =>     fill (&result);
       result = scratch;

   The destination is written earlier than it was, so that must go unseen.
   There are two ways to know.

   - The destination is a local, or the function's result, that has not been
     named yet.  Then it holds nothing and nobody has its address.  The
   result's slot is the caller's, and has conditions of its own
   (result-slot.c).

   - Every path from a write of the local comes to the copy, and nothing on the
     way exits non-locally, reads the destination or writes it.  */

#include "locals/copies/merge.h"

/* How many statements may be moved to have the destination's address in
   time.  */
#define MAX_HOISTED 8

static bool
is_unborn (struct merge *merge, tree destination)
{
  const struct points *points = merge->frame->points;
  const struct local *local
      = mentions_of (merge->frame->liveness, destination);
  auto_vec<int> named, clobbers;
  find_mentions (points, local, &named);
  find_clobbers (local, &clobbers);
  sbitmap born = points_in_scope (points, local);
  for (int point : named)
    if (!merge->removed.contains (point))
      bitmap_set_bit (born, point);
  bool unborn = !bitmap_intersect_p (born, merge->range);
  sbitmap_free (born);
  for (int point : clobbers)
    if (unborn && bitmap_bit_p (merge->range, point))
      merge->removed.safe_push (point);
  return unborn;
}

static bool
may_exit_in_range (const struct merge *merge)
{
  FOR_EACH_POINT (point, merge->range)
    if (gimple *statement = merge->frame->points->statements[point])
      if (may_exit_non_locally (statement))
        return true;
  return false;
}

static bool
can_write_result_in_range (const struct merge *merge)
{
  FOR_EACH_POINT (point, merge->range)
    if (gimple *statement = merge->frame->points->statements[point])
      if (!can_write_result_before (statement))
        return false;
  return true;
}

/* Whether DESTINATION is larger than the local, and would be born before the
   end of another local whose stack slot it could have had.  */

static bool
may_grow_frame (const struct merge *merge, tree destination)
{
  if (size_of_type (TREE_TYPE (destination)) > merge->copy.size)
    FOR_EACH_POINT (point, merge->range)
      if (gimple *statement = merge->frame->points->statements[point])
        if (gimple_clobber_p (statement)
            && DECL_P (gimple_assign_lhs (statement))
            && gimple_assign_lhs (statement) != destination
            && gimple_assign_lhs (statement) != merge->local)
          return true;
  return false;
}

static bool
names_another_local (gimple *, tree reference, tree, void *data)
{
  tree base = get_base_address (reference);
  return base != data && is_memory_local (base);
}

/* Whether DESTINATION, once it is born early, would stay alive on a path that
   misses the copy, up to the birth of another local.  */

static bool
would_linger (const struct merge *merge, tree destination)
{
  const struct points *points = merge->frame->points;
  const struct local *local
      = mentions_of (merge->frame->liveness, destination);
  auto_vec<int> named, clobbers;
  find_mentions (points, local, &named);
  find_clobbers (local, &clobbers);
  sbitmap fresh = points_in_slot (points, local);
  bitmap_not (fresh, fresh);
  for (int point : named)
    bitmap_clear_bit (fresh, point);
  for (int point : clobbers)
    if (!merge->removed.contains (point))
      bitmap_clear_bit (fresh, point);
  sbitmap added = points_after (points, merge->mentions, fresh);
  bool meets_another = false;
  FOR_EACH_POINT (point, added)
    if (gimple *statement = points->statements[point])
      meets_another
          |= !bitmap_bit_p (merge->range, point)
             && !gimple_clobber_p (statement)
             && walk_references (statement, destination, names_another_local,
                                 names_another_local, names_another_local);
  sbitmap_free (fresh);
  sbitmap_free (added);
  return meets_another;
}

/* Whether control can only leave the range through a copy to the
   destination.  */

static bool
always_reaches_copy (const struct merge *merge)
{
  const struct points *points = merge->frame->points;
  FOR_EACH_POINT (point, merge->range)
    if (!is_block_end (points, point))
      {
        if (!bitmap_bit_p (merge->range, point + 1)
            && !is_same_copy (merge, point, true))
          return false;
      }
    else if (!EDGE_COUNT (points->blocks[point]->succs))
      return false;
    else
      for (edge out : points->blocks[point]->succs)
        if (!bitmap_bit_p (merge->range, points->starts[out->dest->index]))
          return false;
  return true;
}

static bool
destination_is_untouched (const struct merge *merge)
{
  FOR_EACH_POINT (point, merge->range)
    if (gimple *statement = merge->frame->points->statements[point])
      if (!merge->removed.contains (point)
          && may_touch_other_side (merge, statement, true))
        return false;
  return true;
}

/* Return OPERAND if it is a name that cannot be had before the anchor.  */

static tree
find_late_name (tree *operand, int *, void *data)
{
  struct merge *merge = (struct merge *)data;
  if (TREE_CODE (*operand) != SSA_NAME || SSA_NAME_IS_DEFAULT_DEF (*operand))
    return NULL_TREE;
  gimple *definition = SSA_NAME_DEF_STMT (*operand);
  int point = gimple_uid (definition);
  if (!point)
    return *operand;
  if (merge->hoisted.contains (definition)
      || (point != merge->anchor
          && point_dominates (merge->frame->points, point, merge->anchor)))
    return NULL_TREE;
  if (!is_gimple_assign (definition) || gimple_vuse (definition)
      || gimple_could_trap_p (definition) || point == merge->anchor
      || merge->mentions.contains (point)
      || !bitmap_bit_p (merge->range, point)
      || merge->hoisted.length () >= MAX_HOISTED)
    return *operand;
  for (unsigned i = 1; i < gimple_num_ops (definition); i++)
    if (walk_tree (gimple_op_ptr (definition, i), find_late_name, merge, NULL))
      return *operand;
  merge->hoisted.safe_push (definition);
  return NULL_TREE;
}

/* The mention that dominates all others, if there is one.  */

static int
first_mention (const struct merge *merge)
{
  int first = merge->mentions[0];
  for (int point : merge->mentions)
    if (point_dominates (merge->frame->points, point, first))
      first = point;
  return first;
}

static struct verdict
can_share_destination (struct merge *merge)
{
  int first = first_mention (merge);
  bool anchored = is_anchor (merge, first);
  /* The local may start as a copy of the destination, too.  */
  if (anchored && is_same_copy (merge, first, false))
    merge->removed.safe_push (first);
  if (!destination_is_untouched (merge))
    return refused (REASON_DESTINATION_IN_USE);
  if (may_exit_in_range (merge) || !always_reaches_copy (merge))
    return refused (REASON_UNFINISHED);
  if (has_fixed_address (merge))
    return allowed ();
  merge->anchor = first;
  return refused_if (
      !anchored || walk_tree (&merge->other, find_late_name, merge, NULL),
      REASON_OUT_OF_REACH);
}

struct verdict
can_build_in_place (struct merge *merge)
{
  struct verdict verdict = can_merge (merge);
  if (!allows (verdict))
    return verdict;
  merge->anchor = gimple_uid (merge->copy.statement);
  for (int point : merge->mentions)
    if (is_same_copy (merge, point, true))
      merge->removed.safe_push (point);
  tree base = get_base_address (merge->other);
  bool is_result = TREE_CODE (base) == RESULT_DECL;
  if (!(is_result || is_memory_local (base)) || !has_fixed_address (merge)
      || !is_unborn (merge, base))
    return can_share_destination (merge);
  /* On a path that misses the copy, nothing would end the destination's
     life.  */
  if (!is_result && !always_reaches_copy (merge) && has_possible_tail_call ())
    return refused (REASON_TAIL_CALL);
  if (!is_result
      && (may_grow_frame (merge, base) || would_linger (merge, base)))
    return refused (REASON_OVER_BUDGET);
  return refused_if (is_result && !can_write_result_in_range (merge),
                     REASON_UNFINISHED);
}
