/* Early frees.

       p = GC_malloc (n);           p = GC_malloc (n);
       use (p);                 =>  if (n > 1024) large = p;
                                    use (p);
                                    if (large) GC_free (large), large = 0;

   This is safe for the reason that promotion is: nothing can reach the block
   once it is dead.  Where it dies by an exception, the collector gets it as
   before.  A block that the program frees, resizes or appends to is left
   alone: it may be gone already, or druntime may remember it.

   The new call goes where the block dies only if the code since the allocation
   could not notice it (order.c).  */

#include "heap/plan/planner.h"

/* Whether REQUEST's allocator has a way to free its block.  */

static bool
can_free_early (const struct request *request)
{
  const struct allocator *allocator = &request->model->allocator;
  return may_call_library () && gimple_call_lhs (request->call)
         && request->count && !request->factor
         && allocator->kind == ALLOCATOR_NEW
         && allocator->result != RESULT_BLOCK
         && allocator->helpers[HELPER_RELEASE];
}

static bool
is_worth_freeing (const struct planner *planner,
                  const struct candidate *candidate)
{
  int object = candidate->member.object;
  return candidate->request.call && can_free_early (&candidate->request)
         && (candidate->largest < 0
             || candidate->largest > largest_small_block ())
         && candidate->touches.is_empty ()
         && !(marks_of (planner->symbol, object) & MARKS_RELEASED)
         && !may_be_grown (planner->symbol, object)
         && allows (ask_gate (&candidate->subject, TRANSFORM_FREE));
}

struct sole_target
{
  const struct symbol *symbol;
  int object;
};

static bool
is_own (tree pointer, const void *data)
{
  const struct sole_target *sole = (const struct sole_target *)data;
  return points_only_to (
      sole->symbol, value_of_pointer (sole->symbol, pointer), sole->object);
}

/* Whether nothing can tell if MEMBER of SYMBOL, which is LIVE at some of the
   POINTS, is freed where it dies.  */

static bool
can_free_at_death (const struct symbol *symbol, const struct points *points,
                   struct member member, const_sbitmap live)
{
  sbitmap life = points_after (points, member.point, live);
  const struct sole_target sole = { symbol, member.object };
  bool can = is_blind_to_allocators (points, life, { is_own, &sole });
  sbitmap_free (life);
  return can;
}

static void
plan_early_free (struct planner *planner, const struct candidate *candidate)
{
  if (!can_free_at_death (planner->symbol, planner->points, candidate->member,
                          candidate->live))
    return;
  int index = add_storage (planner, STORAGE_EARLY_FREE);
  struct storage *storage = &planner->frame->storage[index];
  storage->members.safe_push (candidate->member);
  storage->model = candidate->request.model;
  decide (planner, &candidate->subject, TRANSFORM_FREE,
          candidate->subject.bytes < 0
              ? "is freed where it dies, when it is large"
              : "is freed where it dies");
}

static bool
is_spilled (const struct frame_plan *frame, int object)
{
  for (const struct storage &storage : frame->storage)
    for (struct member member : storage.members)
      if (member.object == object && storage.mode.chunks != NO_CHUNKS)
        return true;
  return false;
}

void
plan_early_frees (struct planner *planner)
{
  for (const struct candidate &candidate : planner->candidates)
    if (is_worth_freeing (planner, &candidate)
        && !is_spilled (planner->frame, candidate.member.object))
      plan_early_free (planner, &candidate);
}
