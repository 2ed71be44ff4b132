/* Planning a function: collect, decide, and mark the places to rewrite.  */

#include "heap/plan.h"

#include "heap/disposal.h"
#include "heap/recycling.h"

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
           struct variants *variants, bool recursive)
{
  struct planner planner;
  planner.program = program;
  planner.symbol = symbol;
  planner.variants = variants;
  planner.points = points_new ();
  planner.liveness = NULL;
  planner.recursive = recursive;
  planner.jumps_to_itself = false;
  struct plan *plan = planner.plan = XCNEW (struct plan);
  plan->symbol = symbol;
  plan->point_count = planner.points->count;

  find_candidates (&planner);
  place_candidates (&planner);
  plan_recycling (&planner);
  plan_disposals (&planner);
  insert_markers (&planner);

  planner_release (&planner);
  if (!plan->storage.is_empty ())
    return plan;
  plan_free (plan);
  return NULL;
}
