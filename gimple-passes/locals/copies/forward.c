/* Forwarding: the users of a copy read its source.

       struct big copy = *source;
       return pick (&copy, k);        =>     return pick (source, k);

   This is safe when the copy is the local's only write, and nothing can write
   the source for as long as the local is in use.  Other threads cannot either:
   whatever synchronizes with them counts as a write.  */

#include "locals/copies/merge.h"

/* Whether the local's value may be needed after the statement at POINT.  */

static bool
outlasts (const struct merge *merge, int point)
{
  return bitmap_bit_p (merge->range, point + 1);
}

/* Whether STATEMENT is a copy that can be told that its sides may overlap.  */

static bool
can_allow_overlap (gimple *statement)
{
  struct copy copy;
  return describe_copy (statement, &copy) && copy.from && may_call_memmove ()
         && is_addressable (copy.to) && is_addressable (copy.from)
         && !is_private (get_base_address (copy.to));
}

/* Whether the statement at POINT, which may write the source, is done with the
   local by then.  A call is if it gets the local by value.  */

static bool
reads_before_writing (struct merge *merge, int point)
{
  gimple *statement = merge->frame->points->statements[point];
  if (outlasts (merge, point))
    return false;
  if (can_allow_overlap (statement))
    {
      merge->overlapping.safe_push (point);
      return true;
    }
  return merge->is_plain && is_gimple_call (statement)
         && !gimple_call_builtin_p (statement);
}

/* GCC does not count what a callee writes on its way to never returning, but
   it might read the local there.  */

static bool
may_write_source (const struct merge *merge, gimple *statement)
{
  tree base = get_base_address (merge->other);
  if (may_touch_other_side (merge, statement, false))
    return true;
  return is_gimple_call (statement) && !merge->is_plain
         && !is_constant_data (merge) && !is_private (base)
         && may_exit_non_locally (statement);
}

static bool
source_is_stable (struct merge *merge)
{
  FOR_EACH_POINT (point, merge->range)
    {
      gimple *statement = merge->frame->points->statements[point];
      if (!statement || merge->removed.contains (point)
          || !may_write_source (merge, statement))
        continue;
      if (is_same_copy (merge, point, true))
        merge->removed.safe_push (point);
      else if (!reads_before_writing (merge, point))
        return false;
    }
  return true;
}

struct verdict
can_forward (struct merge *merge)
{
  merge->anchor = gimple_uid (merge->copy.statement);
  auto_vec<int> writes;
  find_writes (merge->frame, merge->variable, &writes);
  for (int point : writes)
    if (point != merge->anchor)
      return refused (REASON_MODIFIED);
  struct verdict verdict = can_merge (merge);
  if (!allows (verdict))
    return verdict;
  /* What an earlier round of a loop has copied may still be in use.  */
  if (!is_constant_data (merge) || !has_fixed_address (merge))
    if (!is_anchor (merge, merge->anchor))
      return refused (REASON_OUT_OF_REACH);
  merge->removed.safe_push (merge->anchor);
  return refused_if (!source_is_stable (merge), REASON_SOURCE_CHANGES);
}
