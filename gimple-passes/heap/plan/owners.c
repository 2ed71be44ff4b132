/* Owners.

       auto view = new View (buffer);        char object[32];
       GC.collect ();                  =>    asm ("" : : "m" (object));
       return *view.data;                    ...

   Nothing reads VIEW.OWNER, so GCC would drop the store to it once the object
   is a local, and the collection would finalize the buffer.  So storage is a
   root (safety/roots.c) if a pointer is stored in it: another thread
   may collect at any time, and the store may be what keeps the pointer alive
   beforehand.  Plain data, which may hide a pointer, makes it one only if a
   collection happens in its life.  An empty asm shows a root to GCC as memory
   that any call may read.  Any other storage is free to go to registers.  */

#include "heap/plan/planner.h"

/* Whether the object at INDEX may point to something that can be collected. */

static bool
may_own (const struct planner *planner, int index)
{
  return planner->program
             ->sites[planner->symbol->outline->objects.at[index].site]
             .may_be_an_owner
         && may_hold_pointer (planner->symbol, index);
}

static bool
is_owner (const struct planner *planner, const struct candidate *candidate)
{
  return may_own (planner, candidate->member.object)
         || (candidate->member.rows != NO_INDEX
             && may_own (planner, candidate->member.rows));
}

/* Whether the site of CANDIDATE needs no collection to take the place of its
   last object.  */

static bool
is_quiet_site (const struct candidate *candidate)
{
  return candidate->request.call
         && IN_RANGE (constant_size (&candidate->request), 1,
                      largest_stack_object ());
}

/* Whether one of OBJECTS may be held by a block from alloca, whose life the
   analysis does not follow.  */

static bool
is_in_alloca_root (const struct planner *planner, const vec<int> &objects)
{
  return cfun->calls_alloca && are_allocas_roots ()
         && is_reached_from_variable (planner->symbol, objects);
}

/* An object that a root holds is needed at each collection.  */

void
extend_life_by_roots (const struct planner *planner,
                      struct candidate *candidate, const vec<int> &objects)
{
  if (!is_owner (planner, candidate))
    return;
  auto_vec<int> collections;
  for (int point : planner->collections)
    if (point != candidate->member.point || !is_quiet_site (candidate))
      collections.safe_push (point);
  sbitmap held
      = points_held (planner->liveness, objects, is_root, collections);
  if (is_in_alloca_root (planner, objects))
    add_points_before (planner->points, collections, vNULL, held);
  bitmap_ior (held, held, candidate->live);

  sbitmap life = points_after (planner->points, candidate->member.point, held);
  candidate->is_held = bitmap_ior (candidate->live, candidate->live, life);
  sbitmap_free (life);
  sbitmap_free (held);
}

/* Whether the call at POINT is gone once the plan is carried out.  */

static bool
becomes_a_slot (const struct planner *planner, int point)
{
  for (const struct storage &storage : planner->frame->storage)
    for (struct member member : storage.members)
      if (storage.kind == STORAGE_SLOT && member.point == point)
        return true;
  return false;
}

/* Whether STORAGE may be given a pointer that a collector needs.  */

static bool
receives_pointer (const struct planner *planner, const struct storage *storage)
{
  auto_vec<int> objects;
  auto_bitmap stored, in_slots;
  for (struct member member : storage->members)
    add_objects (member, &objects);
  find_stored_pointers (planner->symbol, objects, stored);
  for (const struct storage &slot : planner->frame->storage)
    if (slot.kind == STORAGE_SLOT)
      add_held_objects (&slot, in_slots);
  return bitmap_intersect_compl_p (stored, in_slots);
}

static bool
collects_during (const struct planner *planner, const_sbitmap live)
{
  for (int point : planner->collections)
    if (bitmap_bit_p (live, point) && !becomes_a_slot (planner, point))
      return true;
  return false;
}

/* What an object that escapes may hold is not known.  */

static bool
must_be_root (const struct planner *planner, const struct storage *storage)
{
  if (storage->kind == STORAGE_COLD_SLOT)
    return planner->program
        ->sites[planner->symbol->outline->objects
                    .at[storage->members[0].object]
                    .site]
        .may_be_an_owner;
  bool has_owner = false;
  for (struct member member : storage->members)
    if (const struct candidate *candidate
        = find_candidate (planner, member.object))
      if (holds_members (storage) && is_owner (planner, candidate))
        {
          if (collects_during (planner, candidate->live))
            return true;
          has_owner = true;
        }
  return has_owner && receives_pointer (planner, storage);
}

/* Being reached from the heap may have been all that kept a root in memory. */

static void
keep_roots_in_memory (const struct planner *planner)
{
  auto_bitmap promoted, reached;
  for (const struct storage &storage : planner->frame->storage)
    add_held_objects (&storage, promoted);
  find_reached (planner->symbol, promoted, reached);
  for (struct local_variable variable :
       planner->symbol->translation->variables)
    if (bitmap_bit_p (reached,
                      object_made_as (planner->symbol, variable.value))
        && is_root (variable.decl))
      for (gimple *statement :
           mentions_of (planner->liveness, variable.decl)->statements)
        if (!is_a<gphi *> (statement) && !gimple_clobber_p (statement))
          {
            planner->frame->barriers.safe_push (
                { statement, variable.decl, false });
            break;
          }
}

void
plan_roots (struct planner *planner)
{
  for (struct storage &storage : planner->frame->storage)
    storage.is_root = must_be_root (planner, &storage);
  keep_roots_in_memory (planner);
}
