/* Dead blocks.

       root = new Position;
       for (...)
         root->expand (), root = root->best ();

   A frame or a chunk is scanned as a whole.  So a block there keeps alive all
   that it points to, when the collector would have found it dead; above, every
   position of the game.  A scanned block thus moves only on one of three
   proofs.

   1. It points to nothing that can be collected: only to constants, variables
      and slots.  An integer counts as a pointer if the function that stores it
      converts it to or from one.

   2. It is cleared once its storage is dead.  Until then it is surely in reach
      (safety/doubt.c), but for the allocation of a few blocks, at which
      the collector might as well not have run.

   3. It points, besides, only to older blocks of its own region.  Those are
   not on the heap, since that region takes no block once one has gone there.
 */

#include "heap/plan/planner.h"

static const struct outlined_object *
object_at (const struct planner *planner, int index)
{
  return &planner->symbol->outline->objects.at[index];
}

static const struct site *
site_of (const struct planner *planner, int index)
{
  static const struct site none = {};
  int site = object_at (planner, index)->site;
  return site < 0 ? &none : &planner->program->sites[site];
}

/* Places.  Until the candidates are placed, each is taken to get the best.  */

static bool
is_in_slot (const struct planner *planner, int object, bool is_placed)
{
  const struct candidate *candidate = find_candidate (planner, object);
  const struct storage *storage = storage_of (planner->frame, object);
  return is_placed ? storage && storage->kind == STORAGE_SLOT
                   : candidate && candidate->slot_size >= 0;
}

/* Whether a block may take the place of the one at INDEX, with its contents.
   The graph does not show that it has those.  */

static bool
is_replaced (const struct planner *planner, int index)
{
  return (marks_of (planner->symbol, index) & MARK_RESIZED)
         || may_be_grown (planner->symbol, index)
         || site_of (planner, index)->grows;
}

/* Proofs 1 and 3.  */

/* Set in TARGETS the blocks that CANDIDATE may point to, but for those in
   slots.  Return false if it may point to others.  */

static bool
find_linked_blocks (const struct planner *planner,
                    const struct candidate *candidate, bool is_placed,
                    bitmap targets)
{
  auto_vec<int, 2> objects;
  auto_vec<int> held;
  add_objects (candidate->member, &objects);
  for (int object : objects)
    if (site_of (planner, object)->grows
        || !find_contents (planner->symbol, object, &held))
      return false;
  for (int object : held)
    if (!site_of (planner, object)->is_variable
        && !is_in_slot (planner, object, is_placed))
      bitmap_set_bit (targets, object);
  return true;
}

static bool
has_no_pointers (const struct planner *planner,
                 const struct candidate *candidate, bool is_placed)
{
  auto_bitmap targets;
  return !site_of (planner, candidate->member.object)->may_be_an_owner
         || (find_linked_blocks (planner, candidate, is_placed, targets)
             && bitmap_empty_p (targets));
}

static bool
has_only_older_links (const struct planner *planner,
                      const struct candidate *candidate,
                      const struct storage *region)
{
  auto_bitmap targets;
  int object = candidate->member.object;
  if ((object_at (planner, object)->marks & MARK_RELINKED)
      || is_replaced (planner, object)
      || !find_linked_blocks (planner, candidate, region, targets))
    return false;
  unsigned target;
  bitmap_iterator i;
  EXECUTE_IF_SET_IN_BITMAP (targets, 0, target, i)
    if (is_replaced (planner, target)
        || (region ? storage_of (planner->frame, target) != region
                   : !find_candidate (planner, target)))
      return false;
  return true;
}

/* Proof 2.  */

/* Whether control may leave STAY on an edge that can hold no code.  */

static bool
has_abnormal_exit (const struct points *points, const_sbitmap stay)
{
  FOR_EACH_POINT (point, stay)
    if (is_block_end (points, point))
      for (edge out : points->blocks[point]->succs)
        if (out->flags & EDGE_ABNORMAL)
          return true;
  return false;
}

/* Return the points at which the storage of CANDIDATE has yet to be cleared.
   That is STORAGE, or one of its own.  */

static sbitmap
points_uncleared (const struct planner *planner,
                  const struct candidate *candidate,
                  const struct storage *storage)
{
  sbitmap live = point_set_new (planner->points);
  bitmap_copy (live, candidate->live);
  for (unsigned i = 0; storage && i < storage->members.length (); i++)
    bitmap_ior (live, live,
                find_candidate (planner, storage->members[i].object)->live);
  sbitmap stay = points_after (planner->points, candidate->member.point, live);
  sbitmap_free (live);
  return stay;
}

/* Under "no-heap", it is an error if anything is allocated at all.  */

static bool
is_cleared_in_time (const struct planner *planner,
                    const struct candidate *candidate,
                    const struct storage *storage)
{
  if (planner->room.is_exempt)
    return true;
  auto_bitmap gone;
  for (const struct candidate &other : planner->candidates)
    if (is_in_slot (planner, other.member.object, storage))
      bitmap_set_bit (gone, other.member.point);
  sbitmap stay = points_uncleared (planner, candidate, storage);
  bool is_in_time
      = !cfun->calls_setjmp && !has_abnormal_exit (planner->points, stay)
        && !allocates_while_in_doubt (planner->program, planner->symbol,
                                      planner->points,
                                      candidate->member.object, stay, gone);
  sbitmap_free (stay);
  return is_in_time;
}

/* STORAGE is null until CANDIDATE is placed.  */

bool
is_proved_in (const struct planner *planner, const struct candidate *candidate,
              const struct storage *storage)
{
  switch (candidate->proof)
    {
    case PROOF_NO_POINTERS:
      return has_no_pointers (planner, candidate, storage);
    case PROOF_CLEARED:
      return is_cleared_in_time (planner, candidate, storage);
    default:
      return has_only_older_links (planner, candidate, storage);
    }
}

bool
choose_proof (const struct planner *planner, struct candidate *candidate)
{
  while (candidate->proof < PROOF_COUNT
         && !is_proved_in (planner, candidate, NULL))
    candidate->proof++;
  if (candidate->proof == PROOF_OLDER_LINKS)
    candidate->slot_size = -1;
  return candidate->proof < PROOF_COUNT;
}

/* Cold slots.  Their aliases are all that leads to the block, and surely do.
   So it is only in doubt in a call that is the last use of the last one.  */

sbitmap
aliases_live (const struct points *points, const struct storage *slot)
{
  sbitmap live = point_set_new (points);
  for (tree alias : slot->aliases)
    add_name (points, alias, live);
  return live;
}

bool
prove_cold_slot (const struct planner *planner, const struct request *request,
                 struct storage *slot)
{
  if (!may_be_an_owner (request))
    return true;
  auto_bitmap integers;
  find_address_integers (integers);
  sbitmap live = aliases_live (planner->points, slot);
  bool is_in_doubt = has_abnormal_exit (planner->points, live);
  for (struct alias_use use : slot->uses)
    if (!use.escapes)
      {
        slot->is_cleared |= is_gimple_call (use.statement)
                            || may_store_address (use.statement, integers);
        is_in_doubt |= allocation_at (use.statement) == ALLOCATES_MANY
                       && !bitmap_bit_p (live, gimple_uid (use.statement) + 1);
      }
  sbitmap_free (live);
  return !slot->is_cleared || !is_in_doubt;
}
