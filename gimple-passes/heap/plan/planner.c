/* Recording what the steps decide.  */

#include "heap/plan/planner.h"

void
decide (struct planner *planner, const struct subject *subject,
        enum transformation transformation, const char *outcome)
{
  planner->frame->decisions.safe_push (
      { *subject, LOCATION_LOCUS (gimple_location (subject->statement)),
        (int)gimple_uid (subject->statement), allowed (), transformation,
        outcome });
}

void
refuse (struct planner *planner, const struct subject *subject,
        struct verdict verdict)
{
  decide (planner, subject, TRANSFORMATION_COUNT, NULL);
  planner->frame->decisions.last ().verdict = verdict;
}

void
sift_candidates (struct planner *planner,
                 struct verdict (*ask) (const struct planner *,
                                        struct candidate *))
{
  auto_vec<struct verdict> verdicts;
  for (struct candidate &candidate : planner->candidates)
    verdicts.safe_push (ask (planner, &candidate));
  unsigned kept = 0, index = 0;
  for (struct candidate &candidate : planner->candidates)
    if (allows (verdicts[index++]))
      planner->candidates[kept++] = candidate;
    else
      {
        refuse (planner, &candidate.subject, verdicts[index - 1]);
        sbitmap_free (candidate.live);
        candidate.touches.release ();
      }
  planner->candidates.truncate (kept);
}

const struct candidate *
find_candidate (const struct planner *planner, int object)
{
  for (const struct candidate &candidate : planner->candidates)
    if (candidate.member.object == object)
      return &candidate;
  return NULL;
}

int
add_storage (struct planner *planner, enum storage_kind kind)
{
  struct storage storage = {};
  storage.kind = kind;
  storage.align = BLOCK_ALIGN;
  planner->frame->storage.safe_push (storage);
  return planner->frame->storage.length () - 1;
}
