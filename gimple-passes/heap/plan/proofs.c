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
      converts it to or from one.  A block of constant size may also point to a
   few small ones that never escape.  No finalizer or weak link can see those,
   and they cost no more than if they were dead in the region too.

   2. It is cleared once its storage is dead.  Until then it is surely in reach
      (safety/doubt.c), but for the allocation of a few blocks, at which
      the collector might as well not have run.

   3. It points, besides, only to older blocks of its own region.  Those are
   not on the heap, since that region takes no block once one has gone there.

   Under 1 and 3 it may also hold what a global does, if the function leaves
   that alone (safety/copied-globals.c).  It is then cleared too.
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

/* What a candidate may point to, by a proof that HAS_GLOBALS or not.  */
struct link_search
{
  const struct planner *planner;
  bool is_placed, has_globals;
};

/* Add to HELD the blocks that OBJECT may point to, but for those in slots.
   Return false if it may point to others.  */

static bool
find_held_blocks (const struct link_search *self, int object, vec<int> *held)
{
  const struct planner *planner = self->planner;
  auto_vec<int> contents;
  if (site_of (planner, object)->grows
      || !find_contents (planner->symbol, object, &contents)
      || ((object_at (planner, object)->marks & MARK_COPIES_GLOBAL)
          && !(self->has_globals && planner->keeps_globals)))
    return false;
  for (int target : contents)
    if (!site_of (planner, target)->is_variable
        && !is_in_slot (planner, target, self->is_placed))
      held->safe_push (target);
  return true;
}

/* Whether a pointer to the block OBJECT keeps at most BYTES alive, within
   DEPTH links, and only in blocks that nothing can watch for.  */

static bool
is_small_tree (const struct link_search *self, int object, HOST_WIDE_INT bytes,
               int depth)
{
  const struct planner *planner = self->planner;
  const struct site *site = site_of (planner, object);
  auto_vec<int> held;
  if (!depth || !object_at (planner, object)->dies_here
      || (object_at (planner, object)->marks & MARK_HEAP_ONLY)
      || !IN_RANGE (site->bytes, 1, bytes) || is_replaced (planner, object)
      || (site->may_be_an_owner && !find_held_blocks (self, object, &held)))
    return false;
  for (int target : held)
    if (!is_small_tree (self, target,
                        (bytes - site->bytes) / CEIL (site->bytes, WORD_BYTES),
                        depth - 1))
      return false;
  return true;
}

/* Add to TARGETS the blocks that CANDIDATE may point to, but for the harmless
   ones.  Return false if it may point to others.  */

static bool
find_linked_blocks (const struct link_search *self,
                    const struct candidate *candidate, vec<int> *targets)
{
  auto_vec<int, 2> objects;
  auto_vec<int> held;
  add_objects (candidate->member, &objects);
  for (int object : objects)
    if (!find_held_blocks (self, object, &held))
      return false;
  for (int object : held)
    if (candidate->subject.bytes < 0
        || !is_small_tree (self, object, MAX_KEPT_BYTES, MAX_KEPT_DEPTH))
      targets->safe_push (object);
  return true;
}

static bool
has_no_pointers (const struct link_search *self,
                 const struct candidate *candidate)
{
  auto_vec<int> targets;
  return !site_of (self->planner, candidate->member.object)->may_be_an_owner
         || (find_linked_blocks (self, candidate, &targets)
             && targets.is_empty ());
}

static bool
has_only_older_links (const struct link_search *self,
                      const struct candidate *candidate,
                      const struct storage *region)
{
  const struct planner *planner = self->planner;
  auto_vec<int> targets;
  int object = candidate->member.object;
  if ((object_at (planner, object)->marks & MARK_RELINKED)
      || is_replaced (planner, object)
      || !find_linked_blocks (self, candidate, &targets))
    return false;
  for (int target : targets)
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

bool
needs_clearing (int proof)
{
  return proof == PROOF_CLEARED || proof >= PROOF_GLOBALS;
}

bool
needs_older_links (int proof)
{
  return proof == PROOF_OLDER_LINKS || proof == PROOF_OLDER_LINKS_AND_GLOBALS;
}

/* STORAGE is null until CANDIDATE is placed.  */

bool
is_proved_in (const struct planner *planner, const struct candidate *candidate,
              const struct storage *storage)
{
  const struct link_search links
      = { planner, storage != NULL, candidate->proof >= PROOF_GLOBALS };
  if (candidate->proof == PROOF_CLEARED)
    return is_cleared_in_time (planner, candidate, storage);
  return needs_older_links (candidate->proof)
             ? has_only_older_links (&links, candidate, storage)
             : has_no_pointers (&links, candidate);
}

bool
choose_proof (const struct planner *planner, struct candidate *candidate)
{
  while (candidate->proof < PROOF_COUNT
         && !is_proved_in (planner, candidate, NULL))
    candidate->proof++;
  if (needs_older_links (candidate->proof))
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
