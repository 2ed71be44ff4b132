/* Sharing out the frame's budget, hottest candidate first.

   A candidate gets a slot if it can have one, and otherwise a share of the
   frame's region.  Whatever is left at the end goes to the region, if it can
   use more.  */

#include "heap/plan/code-budget.h"
#include "heap/plan/partial-escape.h"
#include "heap/plan/tail-calls.h"
#include "heap/plan/plan.h"
#include "heap/rewrite/region.h"
#include "heap/plan/clones.h"

#include "predict.h"

/* What is known of a storage while it is being filled.  */
struct tenancy
{
  vec<int> members; /* Indices of candidates.  */
  /* How much more a region could use, or -1 for any amount.  */
  HOST_WIDE_INT wish;
  bool wants_spare_byte;
};

struct budget
{
  struct planner *planner;
  HOST_WIDE_INT total, left;
  auto_vec<struct tenancy> tenancies; /* Beside the plan's storage.  */
  int region; /* The storage that is the region, once there is one.  */
  auto_vec<int> placed; /* The objects that need clones, so far.  */
};

#define CANDIDATE(budget, index) (&(budget)->planner->candidates[index])
#define STORAGE(budget, index) (&(budget)->planner->plan->storage[index])

static int
add_storage (struct budget *budget, enum storage_kind kind)
{
  struct storage storage = {};
  storage.kind = kind;
  storage.align = BLOCK_ALIGN;
  budget->planner->plan->storage.safe_push (storage);
  budget->tenancies.safe_push ({});
  return budget->tenancies.length () - 1;
}

static void
enlarge (struct budget *budget, int storage, HOST_WIDE_INT bytes)
{
  STORAGE (budget, storage)->size += bytes;
  budget->left -= bytes;
}

static void
move_in (struct budget *budget, int storage, int index)
{
  add_objects (CANDIDATE (budget, index), &STORAGE (budget, storage)->objects);
  budget->tenancies[storage].members.safe_push (index);
}

/* Whether an object of the candidates LIVING can be alive when one of the
   candidates BORN is made.  */

static bool
overlaps (const struct budget *budget, const vec<int> &living,
          const vec<int> &born)
{
  auto_vec<int, 16> made, again;
  sbitmap live = point_set_new (budget->planner->points);
  for (int index : living)
    {
      made.safe_push (CANDIDATE (budget, index)->point);
      bitmap_ior (live, live, CANDIDATE (budget, index)->live);
    }
  for (int index : born)
    again.safe_push (CANDIDATE (budget, index)->point);
  bool overlap = survives_until (budget->planner->points, made, live, again);
  sbitmap_free (live);
  return overlap;
}

/* Slots.  */

/* A slot that the candidate at INDEX can take turns in, for at most the budget
   that is left.  */

static int
find_shared_slot (const struct budget *budget, int index, HOST_WIDE_INT size)
{
  auto_vec<int, 1> newcomer;
  newcomer.quick_push (index);
  for (unsigned i = 0; i < budget->tenancies.length (); i++)
    if (STORAGE (budget, i)->kind == STORAGE_SLOT
        && STORAGE (budget, i)->align
               >= CANDIDATE (budget, index)->request.align
        && size - STORAGE (budget, i)->size <= budget->left
        && !overlaps (budget, budget->tenancies[i].members, newcomer)
        && !overlaps (budget, newcomer, budget->tenancies[i].members))
      return i;
  return NO_INDEX;
}

static bool
place_in_slot (struct budget *budget, int index)
{
  const struct candidate *candidate = CANDIDATE (budget, index);
  HOST_WIDE_INT size
      = MAX (candidate->slot_size, ROUND_UP (candidate->view, BLOCK_ALIGN));
  HOST_WIDE_INT padding = candidate->request.align - BLOCK_ALIGN;
  int slot = NO_INDEX;
  if (size + padding <= budget->left)
    {
      slot = add_storage (budget, STORAGE_SLOT);
      STORAGE (budget, slot)->align = candidate->request.align;
      budget->left -= padding;
    }
  else if ((slot = find_shared_slot (budget, index, size)) == NO_INDEX)
    return false;
  enlarge (budget, slot, MAX (size - STORAGE (budget, slot)->size, 0));
  budget->tenancies[slot].wants_spare_byte |= candidate->most - padding > size;
  move_in (budget, slot, index);
  remark_done (&candidate->subject, TRANSFORM_LOCAL,
               "becomes a local variable");
  return true;
}

/* Regions.  */

/* How much to add to a region of SIZE usable bytes for CANDIDATE, out of the
   AVAILABLE bytes; -1 if it would be of no use.  One whose needs are not known
   makes the region up to half of the budget, so that cooler ones get a
   chance.  */

static HOST_WIDE_INT
share_for (const struct budget *budget, const struct candidate *candidate,
           HOST_WIDE_INT size, HOST_WIDE_INT available, bool is_open)
{
  HOST_WIDE_INT least = MAX (candidate->least, candidate->view);
  HOST_WIDE_INT share
      = MAX (MIN (budget->total, budget->left + size) / 2 - size, 0);
  if (candidate->most >= 0)
    share = candidate->least == candidate->most ? candidate->most
                                                : MIN (share, candidate->most);
  share = ROUND_UP (MAX (share, least - size), BLOCK_ALIGN);
  if (!is_open)
    share = MAX (share, ROUND_UP (candidate->least, BLOCK_ALIGN));
  if (share <= available)
    return share;
  return available >= 0 && (is_open ? size : 0) + available >= least
             ? available
             : -1;
}

static bool
needs_callees (const struct budget *budget, const struct candidate *candidate)
{
  auto_vec<int, 2> objects;
  add_objects (candidate, &objects);
  return involves_callees (budget->planner->symbol, objects);
}

static int
refusal_by_budget (const struct budget *budget)
{
  return refusal (budget->planner->room.limit);
}

/* What speaks against copying the callees that CANDIDATE needs.  */

static int
refusal_of_callees (struct budget *budget, const struct candidate *candidate)
{
  if (int path = refusal_by_settings (&candidate->subject, TRANSFORM_LEND))
    return path;
  const struct clones *clones = budget->planner->clones;
  budget->placed.safe_push (candidate->object);
  int room = code_budget_of (current_function_decl);
  if (!probably_never_executed_bb_p (cfun, gimple_bb (candidate->subject.call))
      && price_of_clones (clones, budget->planner->symbol, budget->placed,
                          room)
             <= room)
    return NO_PATH;
  budget->placed.pop ();
  return path_new (REASON_CODE_GROWTH, UNKNOWN_LOCATION, NULL);
}

static void
note_wish (struct tenancy *tenancy, const struct candidate *candidate,
           HOST_WIDE_INT share)
{
  if (candidate->most < 0)
    tenancy->wish = -1;
  else if (tenancy->wish >= 0)
    tenancy->wish += MAX (candidate->most - share, 0);
}

/* Place the candidate at INDEX in a region, or return why not.  */

static int
place_in_region (struct budget *budget, int index)
{
  const struct candidate *candidate = CANDIDATE (budget, index);
  int region = budget->region;
  struct storage storage
      = region == NO_INDEX ? (struct storage){} : *STORAGE (budget, region);
  bool lends = needs_callees (budget, candidate);
  HOST_WIDE_INT header = lends && !storage.is_lent ? REGION_HEADER_BYTES : 0;
  HOST_WIDE_INT share
      = share_for (budget, candidate,
                   storage.size - (storage.is_lent ? REGION_HEADER_BYTES : 0),
                   budget->left - header,
                   region != NO_INDEX && budget->tenancies[region].wish);
  if (share < 0)
    return refusal_by_budget (budget);
  if (int path = lends ? refusal_of_callees (budget, candidate) : NO_PATH)
    return path;
  if (region == NO_INDEX)
    region = budget->region = add_storage (budget, STORAGE_REGION);
  STORAGE (budget, region)->is_lent |= lends;
  enlarge (budget, region, header + share);
  note_wish (&budget->tenancies[region], candidate, share);
  move_in (budget, region, index);
  bool grows = candidate->request.call
               && candidate->request.model->allocator.kind == ALLOCATOR_GROW;
  remark_done (&candidate->subject,
               lends   ? TRANSFORM_LEND
               : grows ? TRANSFORM_GROW
                       : TRANSFORM_REGION,
               "goes in the frame's region, when it fits");
  return NO_PATH;
}

static void
place (struct budget *budget, int index)
{
  const struct candidate *candidate = CANDIDATE (budget, index);
  int refusal = candidate->refusal;
  if (!refusal && candidate->request.call
      && candidate->request.model->allocator.kind == ALLOCATOR_GROW)
    refusal = refusal_by_settings (&candidate->subject, TRANSFORM_GROW);
  if (refusal)
    {
      remark_refused (&candidate->subject, refusal);
      return;
    }
  int against_slot
      = candidate->slot_size < 0
            ? NO_PATH
            : refusal_by_settings (&candidate->subject, TRANSFORM_LOCAL);
  if (candidate->slot_size >= 0 && !against_slot
      && place_in_slot (budget, index))
    return;
  int path = refusal_by_settings (&candidate->subject, TRANSFORM_REGION);
  if (path && candidate->slot_size >= 0)
    path = against_slot ? against_slot : refusal_by_budget (budget);
  if (path || (path = place_in_region (budget, index)))
    remark_refused (&candidate->subject, path);
}

/* Give CANDIDATE a slot to be in until it escapes, and return whether it got
   one.  */

static bool
place_until_escape (struct budget *budget, const struct candidate *candidate)
{
  const struct request *request = &candidate->request;
  HOST_WIDE_INT room = room_in_region (request, constant_size (request));
  vec<int> uses = vNULL;
  if (room < 0 || room > budget->left || budget->planner->tail_calls_itself
      || refusal_by_settings (&candidate->subject, TRANSFORM_COLD)
      || !escapes_coldly (budget->planner, request, &uses))
    return false;
  struct storage *slot
      = STORAGE (budget, add_storage (budget, STORAGE_COLD_SLOT));
  slot->site = candidate->point;
  slot->uses = uses;
  slot->align = request->align;
  slot->size = room - (request->align - BLOCK_ALIGN);
  budget->left -= room;
  remark_done (&candidate->subject, TRANSFORM_COLD,
               "is a local variable until it escapes");
  return true;
}

/* Hand out what is left, a step at a time.  */

static void
spend_the_rest (struct budget *budget)
{
  for (bool spent = true; spent;)
    {
      spent = false;
      for (unsigned i = 0; i < budget->tenancies.length (); i++)
        {
          struct tenancy *tenancy = &budget->tenancies[i];
          if (budget->left < BLOCK_ALIGN
              || !(tenancy->wish || tenancy->wants_spare_byte))
            continue;
          enlarge (budget, i, BLOCK_ALIGN);
          tenancy->wants_spare_byte = false;
          tenancy->wish
              -= tenancy->wish > 0 ? MIN (tenancy->wish, BLOCK_ALIGN) : 0;
          spent = true;
        }
    }
}

/* The bytes that the plan keeps on the stack by giving up a tail call.  */

static HOST_WIDE_INT
price_of_tail_calls (const struct planner *planner)
{
  for (const struct candidate &candidate : planner->candidates)
    if (is_needed_at (&candidate, planner->optional_tail_calls))
      return planner->price_of_tail_call;
  return 0;
}

void
place_candidates (struct planner *planner)
{
  struct budget budget;
  budget.planner = planner;
  HOST_WIDE_INT price = price_of_tail_calls (planner);
  budget.total = planner->room.bytes - price;
  budget.left = ROUND_DOWN (budget.total, BLOCK_ALIGN);
  budget.region = NO_INDEX;
  for (unsigned i = 0; i < planner->candidates.length (); i++)
    place (&budget, i);
  for (const struct candidate &candidate : planner->escaping_sites)
    if (!place_until_escape (&budget, &candidate))
      remark_refused (&candidate.subject, candidate.refusal);
  spend_the_rest (&budget);
  planner->plan->gain
      = ROUND_DOWN (budget.total, BLOCK_ALIGN) - budget.left + price;
  for (struct tenancy &tenancy : budget.tenancies)
    tenancy.members.release ();
}
