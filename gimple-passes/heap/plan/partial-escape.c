/* Partial escape.

     p = GC_malloc (16);        p = now = &slot;
     p->a = 1;                  now->a = 1;
     if (rare)                  if (rare) {
                         =>       if (now == &slot)
                                    now = memcpy (GC_malloc (16), now, 16);
       keep (p);                  keep (now);
                                }
     return p->a;               return now->a;

   The *aliases* of the block are the SSA names that surely point into its
   latest instance.  They go on pointing into the slot, and each use adds their
   offset to wherever the block is now.  That is all the pointers to it that
   there are, because any use that could make another, or reveal the address,
   counts as an escape and comes after the move.  The block moves at most once,
   so there are never more allocations than before.

   The allocator is called later than it was, though as soon as the escape is
   certain.  So the code in between must be blind to that (order.c), the
   program must not test for the call's failure, and no handler or cleanup of
   the function may wait for what it throws.  */

#include "heap/plan/planner.h"

/* The block must be expected to escape in no more than this many of a hundred
   executions.  */
#define MAX_ESCAPE_PERCENT 70

static basic_block
block_of (struct alias_use use)
{
  return use.on_edge ? use.on_edge->src : gimple_bb (use.statement);
}

/* Whether USE is on one of several ways out of its block.  */

static bool
is_on_a_branch (struct alias_use use)
{
  return use.on_edge && !single_succ_p (use.on_edge->src);
}

/* Whether control cannot come to USE without passing another escape.  */

static bool
follows_an_escape (const vec<struct alias_use> &uses,
                   const struct alias_use *use)
{
  for (const struct alias_use &other : uses)
    if (other.escapes && !other.on_edge && &other != use
        && (block_of (other) == block_of (*use)
                ? use->on_edge
                      || gimple_uid (other.statement)
                             < gimple_uid (use->statement)
                : dominated_by_p (CDI_DOMINATORS, block_of (*use),
                                  block_of (other))))
      return true;
  return false;
}

static bool
is_first_escape (const vec<struct alias_use> &uses,
                 const struct alias_use *use)
{
  return use->escapes && !follows_an_escape (uses, use);
}

static bool
usually_stays (const vec<struct alias_use> &uses, const gcall *call)
{
  sreal escapes = 0;
  for (const struct alias_use &use : uses)
    if (is_first_escape (uses, &use))
      escapes += (use.on_edge ? use.on_edge->count () : block_of (use)->count)
                     .to_sreal_scale (gimple_bb (call)->count);
  return escapes * 100 <= MAX_ESCAPE_PERCENT;
}

/* Add to STARTS the earliest blocks, after that of CALL, from which an escape
   is certain.  One that is only certain on an edge has none.  */

static void
find_cold_paths (const vec<struct alias_use> &uses, const gcall *call,
                 vec<basic_block> *starts)
{
  calculate_dominance_info (CDI_DOMINATORS);
  calculate_dominance_info (CDI_POST_DOMINATORS);
  for (const struct alias_use &use : uses)
    {
      if (!is_first_escape (uses, &use) || is_on_a_branch (use))
        continue;
      basic_block start = NULL;
      for (basic_block block = block_of (use);
           block != gimple_bb (call)
           && dominated_by_p (CDI_POST_DOMINATORS, block, block_of (use));
           block = get_immediate_dominator (CDI_DOMINATORS, block))
        start = block;
      if (start && !starts->contains (start))
        starts->safe_push (start);
    }
  free_dominance_info (CDI_POST_DOMINATORS);
}

static bool
is_below_one_of (basic_block block, const vec<basic_block> &starts)
{
  for (basic_block start : starts)
    if (dominated_by_p (CDI_DOMINATORS, block, start))
      return true;
  return false;
}

/* Return the points that the call of the allocator, CALL, is moved across.  */

static sbitmap
points_crossed (const struct points *points, const gcall *call,
                const vec<struct alias_use> &uses,
                const vec<basic_block> &starts)
{
  auto_vec<int> moves, made;
  for (basic_block start : starts)
    moves.safe_push (points->starts[start->index]);
  for (const struct alias_use &use : uses)
    {
      int last = use.on_edge ? points->ends[use.on_edge->src->index]
                             : gimple_uid (use.statement) - 1;
      if (is_first_escape (uses, &use)
          && !is_below_one_of (block_of (use), starts)
          && points->statements[last] != call)
        moves.safe_push (last);
    }
  made.safe_push (gimple_uid (call));
  sbitmap crossed = point_set_new (points);
  add_points_before (points, moves, made, crossed);
  return crossed;
}

static bool
is_alias (tree pointer, const void *slot)
{
  return ((const struct storage *)slot)->aliases.contains (pointer);
}

/* Whether the code that CALL is moved across, by the plan for SLOT, cannot
   tell.  */

static bool
is_delay_unnoticed (const struct points *points, const gcall *call,
                    const struct storage *slot)
{
  sbitmap crossed
      = points_crossed (points, call, slot->uses, slot->cold_paths);
  bool is_blind = is_blind_to_allocators (points, crossed, { is_alias, slot });
  sbitmap_free (crossed);
  return is_blind
         && !stmt_can_throw_internal (cfun, const_cast<gcall *> (call));
}

static HOST_WIDE_INT
widest_view (const struct aliases *self, const gimple *statement)
{
  HOST_WIDE_INT widest = 0;
  for (unsigned i = 0; i < gimple_num_ops (statement); i++)
    if (self->names.contains (pointer_of (gimple_op (statement, i))))
      widest = MAX (widest,
                    view_size (get_base_address (gimple_op (statement, i))));
  return widest;
}

/* Whether USE of the block of REQUEST can be to a variable.  */

static bool
can_use_slot (const struct planner *planner, const struct request *request,
              const struct aliases *aliases, struct alias_use use)
{
  const struct tail_calls *tail_calls = &planner->tail_calls;
  int point = gimple_uid (use.statement);
  return use.on_edge
         || !(is_required (planner->points, tail_calls, point)
              || (tail_calls->price && tail_calls->optional.contains (point))
              || widest_view (aliases, use.statement)
                     > ROUND_UP (constant_size (request), BLOCK_ALIGN));
}

static bool
can_start_in_slot (const struct planner *planner,
                   const struct request *request, struct aliases *aliases)
{
  tree block = gimple_call_lhs (request->call);
  if (!may_call_library () || program_has (TRAIT_CONTINUATIONS) || !block
      || TREE_CODE (block) != SSA_NAME || constant_size (request) <= 0
      || request->model->allocator.kind != ALLOCATOR_NEW
      || request->model->effects.count || !find_aliases (aliases, block))
    return false;
  for (struct alias_use use : aliases->uses)
    if (!can_use_slot (planner, request, aliases, use))
      return false;
  return !aliases->null_tested || request_has (request, ALLOCATOR_THROWS);
}

bool
plan_partial_escape (const struct planner *planner,
                     const struct request *request, struct storage *slot)
{
  struct aliases aliases;
  aliases.program = planner->program;
  aliases.symbol = planner->symbol;
  if (!can_start_in_slot (planner, request, &aliases))
    return false;
  calculate_dominance_info (CDI_DOMINATORS);
  if (!usually_stays (aliases.uses, request->call))
    return false;
  auto_vec<basic_block> starts;
  find_cold_paths (aliases.uses, request->call, &starts);
  slot->aliases = aliases.names.copy ();
  slot->uses = aliases.uses.copy ();
  slot->cold_paths = starts.copy ();
  if (is_delay_unnoticed (planner->points, request->call, slot)
      && prove_cold_slot (planner, request, slot))
    return true;
  slot->aliases.release ();
  slot->uses.release ();
  slot->cold_paths.release ();
  return false;
}
