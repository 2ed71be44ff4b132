/* Recycling.  In

       for (...)
         sum = add (sum, x);

   something is always alive, so the region is never emptied and would soon be
   full.  So it is cut in two.  Each round of the loop looks at the few
   pointers that are live on entry, and starts afresh in a half that none
   points into.

   That is safe if those pointers lead to all that is alive.  They do if an
   object only ever points to others that were made with no turn in between,
   which are in its own half.  Such an object may have overflowed to the heap,
   so a pointer to anywhere else then holds both halves.

   Objects from outside the loop would keep their half in use for good.  So the
   loop's own get a region apart from those.  */

#include "heap/plan/planner.h"

#define MAX_POINTERS 4

static basic_block
block_of (const struct candidate *candidate)
{
  return gimple_bb (candidate->subject.statement);
}

/* Whether every store of one of OBJECTS in another links two that are made in
   the same round of LOOP.  Set *LINKED if there is such a store.  */

static bool
links_stay_in_round (const struct planner *planner, const class loop *loop,
                     const_bitmap objects, bool *linked)
{
  auto_vec<struct inner_store> stores;
  find_inner_stores (planner->symbol, objects, &stores);
  for (struct inner_store store : stores)
    {
      const struct candidate *held = find_candidate (planner, store.held),
                             *container
                             = find_candidate (planner, store.container);
      if (!held || !container
          || !(block_of (held) == block_of (container)
               || (flow_bb_inside_loop_p (loop, block_of (held))
                   && flow_bb_inside_loop_p (loop, block_of (container)))))
        return false;
    }
  *linked = !stores.is_empty ();
  return true;
}

/* The loop of the hottest member of REGION that is carried round it, or null.
 */

static class loop *
carrying_loop (const struct planner *planner, const struct storage *region)
{
  for (struct member member : region->members)
    {
      const struct candidate *candidate
          = find_candidate (planner, member.object);
      class loop *loop = block_of (candidate)->loop_father;
      if (loop_outer (loop)
          && bitmap_bit_p (candidate->live,
                           planner->points->starts[loop->header->index] + 1))
        return loop;
    }
  return NULL;
}

/* Whether some code asks if an address is in the region of OBJECTS, which must
   then keep its size.  */

static bool
is_searched (const struct symbol *symbol, const vec<int> &objects)
{
  for (int object : objects)
    if ((marks_of (symbol, object) & MARKS_RELEASED)
        || may_be_grown (symbol, object))
      return true;
  return false;
}

/* If REGION can be recycled, add to POINTERS all that lead into it, and return
   the point of its turn; or else 0.  */

static int
find_turn (const struct planner *planner, struct storage *region,
           vec<tree> *pointers)
{
  auto_vec<int> objects;
  auto_bitmap set;
  add_held_objects (region, set);
  for (struct member member : region->members)
    {
      /* The pointers that are looked at are only those that may be read.  */
      if (find_candidate (planner, member.object)->is_held)
        return 0;
      add_objects (member, &objects);
    }
  class loop *loop = carrying_loop (planner, region);
  if (!loop || is_searched (planner->symbol, objects))
    return 0;
  int header = planner->points->starts[loop->header->index] + 1;
  if (!find_live_pointers (planner->liveness, objects, header, pointers)
      || pointers->length () > MAX_POINTERS
      || !links_stay_in_round (planner, loop, set, &region->is_linked))
    return 0;
  for (struct member member : region->members)
    if (!allows (ask_gate (&find_candidate (planner, member.object)->subject,
                           TRANSFORM_RECYCLE)))
      return 0;
  return header;
}

static void
plan_for_region (struct planner *planner, struct storage *region)
{
  auto_vec<tree> pointers;
  int header = find_turn (planner, region, &pointers);
  if (!header)
    return;

  /* The header of one with chunks grows, at the cost of its buffer.  */
  unsigned before = header_bytes (region);
  region->turn = header;
  if (header_bytes (region) > MAX (before, region->size))
    {
      region->turn = 0;
      return;
    }
  region->pointers = pointers.copy ();
  for (struct member member : region->members)
    decide (planner, &find_candidate (planner, member.object)->subject,
            TRANSFORM_RECYCLE, "takes turns in the halves of the region");
}

void
plan_recycling (struct planner *planner)
{
  for (struct storage &storage : planner->frame->storage)
    if (storage.kind == STORAGE_REGION && !storage.is_cleared
        && !is_counted_kind (storage.mode.chunks))
      plan_for_region (planner, &storage);
}

/* Groups.  */

static bool
share_a_call (const struct candidate *a, const struct candidate *b)
{
  for (int point : a->touches)
    if (b->touches.contains (point))
      return true;
  return false;
}

/* Whether the candidates that LOOP makes could have a region with no chunks to
   themselves.  A call is lent only one.  */

static bool
can_stand_apart (const struct planner *planner, const class loop *loop,
                 const struct storage *group)
{
  bool has_others = false;
  for (const struct candidate &candidate : planner->candidates)
    if (candidate.slot_size >= 0)
      continue;
    else if (!flow_bb_inside_loop_p (loop, block_of (&candidate)))
      {
        has_others = true;
        for (struct member member : group->members)
          if (share_a_call (&candidate,
                            find_candidate (planner, member.object)))
            return false;
      }
    else if (block_of (&candidate)->loop_father != loop
             || candidate.each_time < 0 || candidate.proof != PROOF_NO_POINTERS
             || !allows (candidate.verdict))
      return false;
  return has_others;
}

bool
find_recycled_group (const struct planner *planner,
                     vec<const struct candidate *> *members)
{
  struct storage group = {};
  for (const struct candidate &candidate : planner->candidates)
    if (candidate.slot_size < 0)
      group.members.safe_push (candidate.member);
  const class loop *loop = carrying_loop (planner, &group);
  group.members.truncate (0);
  for (const struct candidate &candidate : planner->candidates)
    if (loop && candidate.slot_size < 0
        && flow_bb_inside_loop_p (loop, block_of (&candidate)))
      {
        group.members.safe_push (candidate.member);
        members->safe_push (&candidate);
      }
  auto_vec<tree> pointers;
  bool is_found = loop && !cfun->calls_setjmp
                  && can_stand_apart (planner, loop, &group)
                  && find_turn (planner, &group, &pointers);
  group.members.release ();
  return is_found;
}
