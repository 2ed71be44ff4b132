/* The pass that removes copies, by forward.c, backward.c and constants.c.

   It goes in rounds.  A round analyzes the body as it is, and carries out
   merges that have no point and no variable in common; so a chain of copies
   takes a round for each link.  */

#include "locals/copies/merge.h"

#define MAX_ROUNDS 8

/* Each merge that is tried costs a walk over the function.  */
#define MAX_MERGES_TRIED 100

/* Each round runs GCC's points-to analysis, which is slow in a function with
   more SSA names than this.  Such a one gets a single round.  */
#define MAX_NAMES 20000

/* Up to this size, what can be scalarized is better left to be.  */
#define SMALL_BYTES 64

struct round
{
  struct frame *frame;
  struct mention_table *mentions;
  sbitmap changed_points;
  hash_set<tree> changed_variables;
  /* What has been refused, to be said if this round is the last.  */
  auto_vec<struct subject> subjects;
  auto_vec<struct verdict> refusals;
};

/* Whether SRA would leave LOCAL in memory.  */

static bool
resists_scalarization (const struct local *local)
{
  HOST_WIDE_INT offset, size;
  for (gimple *statement : local->statements)
    if (!gimple_assign_single_p (statement))
      {
        if (!works_on_bytes (statement))
          return true;
      }
    else
      for (tree operand :
           { gimple_assign_lhs (statement), gimple_assign_rhs1 (statement) })
        if (TREE_CODE (operand) == ADDR_EXPR
            || (get_base_address (operand) == local->decl
                && !fixed_part (operand, &offset, &size)))
          return true;
  return false;
}

/* The local that is all of the side SIDE of a copy, if it pays to put OTHER in
   its place.  */

static tree
local_worth_merging (struct mention_table *mentions, tree side, tree other)
{
  tree decl = get_base_address (side), base = get_base_address (other);
  const struct local *local = find_local (mentions, decl);
  if (!local->is_ordinary || base == decl || !is_whole (side, decl)
      || !is_aggregate (decl) || TREE_ADDRESSABLE (TREE_TYPE (decl))
      || !is_up_to_date (local))
    return NULL_TREE;
  HOST_WIDE_INT size = size_of_type (TREE_TYPE (decl));
  bool other_is_free = is_private (base) && TREE_CODE (base) != RESULT_DECL;
  return size > SMALL_BYTES
                 || (size > (other_is_free ? SMALL_BYTES / 2 : WORD_BYTES)
                     && resists_scalarization (local))
             ? decl
             : NULL_TREE;
}

static void
find_copies (struct mention_table *mentions, vec<struct copy> *copies)
{
  FOR_EACH_STATEMENT (i, cfun)
    {
      struct copy copy;
      if (copies->length () < MAX_MERGES_TRIED
          && describe_copy (gsi_stmt (i), &copy) && copy.from
          && TREE_CODE (copy.from) != STRING_CST
          && (local_worth_merging (mentions, copy.to, copy.from)
              || local_worth_merging (mentions, copy.from, copy.to)))
        copies->safe_push (copy);
    }
}

static enum transformation
kind_of_merge (const struct merge *merge, bool forward)
{
  if (forward)
    return is_constant_data (merge) ? TRANSFORM_CONSTANT : TRANSFORM_FORWARD;
  return TREE_CODE (get_base_address (merge->other)) == RESULT_DECL
             ? TRANSFORM_RESULT
             : TRANSFORM_BACKWARD;
}

static const char *
outcome_of_merge (enum transformation kind)
{
  switch (kind)
    {
    case TRANSFORM_CONSTANT:
      return "becomes constant data";
    case TRANSFORM_FORWARD:
      return "is read from where it was copied from";
    case TRANSFORM_RESULT:
      return "is built in the caller's slot";
    default:
      return "is built where it was copied to";
    }
}

/* Carry out MERGE, which is prepared, if it is allowed.  */

static bool
decide_merge (struct round *round, struct merge *merge, bool forward)
{
  struct subject subject = local_subject (merge->local, merge->copy.statement);
  enum transformation kind = kind_of_merge (merge, forward);
  struct verdict verdict
      = both (forward ? can_forward (merge) : can_build_in_place (merge),
              ask_gate (&subject, kind));
  if (!allows (verdict))
    {
      round->subjects.safe_push (subject);
      round->refusals.safe_push (verdict);
      return false;
    }
  carry_out_merge (merge);
  remark_done (&subject, kind, outcome_of_merge (kind));
  return true;
}

static void
try_merge (struct round *round, const struct copy *copy, bool forward)
{
  struct merge merge = {};
  merge.frame = round->frame;
  merge.copy = *copy;
  merge.other = forward ? copy->from : copy->to;
  merge.local = local_worth_merging (
      round->mentions, forward ? copy->to : copy->from, merge.other);
  tree base = get_base_address (merge.other);
  if (!merge.local || !gimple_bb (copy->statement)
      || round->changed_variables.contains (merge.local)
      || round->changed_variables.contains (base)
      || variable_index (round->frame->liveness, merge.local) == NO_INDEX)
    return;
  prepare_merge (&merge);
  if (!bitmap_intersect_p (merge.range, round->changed_points)
      && decide_merge (round, &merge, forward))
    {
      bitmap_ior (round->changed_points, round->changed_points, merge.range);
      round->changed_variables.add (merge.local);
      round->changed_variables.add (base);
    }
  sbitmap_free (merge.range);
}

static void
finish_round (void)
{
  forget_points_to ();
  finish_rewriting ();
}

/* Return whether anything has changed.  */

static bool
run_round (struct program *locals, struct mention_table *mentions,
           const vec<struct copy> &copies)
{
  struct round round;
  round.mentions = mentions;
  if (!(round.frame = frame_new (locals)))
    return false;
  compute_may_aliases ();
  calculate_dominance_info (CDI_DOMINATORS);
  round.changed_points = point_set_new (round.frame->points);
  for (const struct copy &copy : copies)
    for (bool forward : { true, false })
      try_merge (&round, &copy, forward);
  bool changed = !round.changed_variables.is_empty ();
  for (unsigned i = 0; !changed && i < round.subjects.length (); i++)
    remark_missed (&round.subjects[i], "is still copied", round.refusals[i]);
  sbitmap_free (round.changed_points);
  frame_free (round.frame);
  free_dominance_info (CDI_DOMINATORS);
  return changed;
}

static bool
remove_some_copies (struct program *locals)
{
  struct mention_table *mentions = mention_table_new ();
  auto_vec<struct copy> copies;
  find_copies (mentions, &copies);
  bool changed = !copies.is_empty () && run_round (locals, mentions, copies);
  mention_table_free (mentions);
  return changed;
}

static bool
make_constants (struct program *locals)
{
  struct mention_table *mentions = mention_table_new ();
  struct frame *frame = NULL;
  bool changed = false;
  int tried = 0;
  for (const struct local &local : mentions->locals)
    if (local.is_ordinary && is_up_to_date (&local) && looks_constant (&local)
        && tried++ < MAX_MERGES_TRIED
        && (frame || (frame = frame_new (locals))))
      changed |= make_constant (frame, &local);
  if (frame)
    frame_free (frame);
  mention_table_free (mentions);
  return changed;
}

void
forward_copies (struct program *locals)
{
  if (make_constants (locals))
    finish_round ();
  int rounds = num_ssa_names > MAX_NAMES ? 1 : MAX_ROUNDS;
  for (int i = 0; i < rounds && remove_some_copies (locals); i++)
    finish_round ();
}
