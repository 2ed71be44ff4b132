/* Planning a function: collect, decide, and mark the places to rewrite.  */

#include "heap/plan/plan.h"

#include "escape/query/collector.h"
#include "escape/query/exits.h"
#include "heap/plan/early-free.h"
#include "heap/plan/owners.h"
#include "heap/plan/recycling.h"
#include "ir/forget.h"

void
plan_free (struct plan *plan)
{
  if (!plan)
    return;
  for (struct storage &storage : plan->storage)
    {
      storage.objects.release ();
      storage.roots.release ();
      storage.uses.release ();
    }
  plan->storage.release ();
  plan->markers.release ();
  free (plan);
}

void
add_objects (const struct candidate *candidate, vec<int> *objects)
{
  objects->safe_push (candidate->object);
  if (candidate->rows != NO_INDEX)
    objects->safe_push (candidate->rows);
}

bool
survives_until (const struct points *points, const vec<int> &made,
                const_sbitmap live, const vec<int> &again)
{
  sbitmap range = points_after (points, made, live);
  bool survives = false;
  for (int point : again)
    survives |= bitmap_bit_p (range, point);
  sbitmap_free (range);
  return survives;
}

static bool
leave_clique_if_fresh (gimple *, tree base, tree, void *data)
{
  const struct symbol *symbol = (const struct symbol *)data;
  const struct points_to *graph = symbol->graph;
  if (TREE_CODE (base) != MEM_REF
      || TREE_CODE (TREE_OPERAND (base, 0)) != SSA_NAME)
    return false;
  int value = symbol->translation
                  ->name_values[SSA_NAME_VERSION (TREE_OPERAND (base, 0))];
  FOR_EACH_IN (target, graph->values.at[value].targets)
    if (graph->objects.at[target->object].kind == OBJECT_FRESH)
      leave_clique (base);
  return false;
}

/* Blocks may now take turns in one storage.  Other memory keeps what restrict
   says of it.  */

static void
forget_restrict_on_blocks (const struct symbol *symbol)
{
  FOR_EACH_STATEMENT (i, cfun)
    walk_references (gsi_stmt (i), const_cast<struct symbol *> (symbol),
                     leave_clique_if_fresh, leave_clique_if_fresh, NULL);
}

static void
planner_release (struct planner *planner)
{
  for (struct candidate &candidate : planner->candidates)
    {
      sbitmap_free (candidate.live);
      candidate.touches.release ();
    }
  if (planner->liveness)
    liveness_free (planner->liveness);
  points_free (planner->points);
}

struct plan *
make_plan (const struct program *program, const struct symbol *symbol,
           struct clones *clones, struct stack_room room)
{
  struct planner planner;
  planner.program = program;
  planner.symbol = symbol;
  planner.clones = clones;
  planner.points = points_new ();
  planner.liveness = NULL;
  planner.room = room;
  planner.price_of_tail_call = 0;
  planner.tail_calls_itself = false;
  struct plan *plan = planner.plan = XCNEW (struct plan);
  plan->symbol = symbol;
  plan->point_count = planner.points->count;

  FOR_EACH_STATEMENT (i, cfun)
    if (may_collect (gsi_stmt (i)))
      planner.collections.safe_push (gimple_uid (gsi_stmt (i)));
  find_candidates (&planner);
  place_candidates (&planner);
  plan_recycling (&planner);
  plan_early_frees (&planner);
  plan_roots (&planner);
  keep_roots_in_memory (&planner);
  if (!plan->storage.is_empty ())
    {
      keep_frame_for_roots ();
      hold_roots_of_virtual_calls ();
    }
  insert_markers (&planner);

  planner_release (&planner);
  if (plan->storage.is_empty ())
    {
      plan_free (plan);
      return NULL;
    }
  forget_restrict_on_blocks (symbol);
  return plan;
}
