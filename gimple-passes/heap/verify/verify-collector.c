/* Verifying that a collector sees what it saw, and no more: the pointers in a
   live block, and none in a dead one.  */

#include "heap/verify/verify.h"

static const struct site *
site_of_object (const struct checked_storage *self, int object)
{
  static const struct site none = {};
  int site = self->symbol->outline->objects.at[object].site;
  return site < 0 ? &none : &self->program->sites[site];
}

/* Set in OBJECTS the members of the frame's slots, and in POINTS their sites,
   which allocate nothing any more.  */

static void
find_slot_members (const struct checked_storage *self, bitmap objects,
                   bitmap points)
{
  for (const struct storage &storage : self->frame->storage)
    if (storage.kind == STORAGE_SLOT)
      for (struct member member : storage.members)
        {
          add_objects (member, objects);
          bitmap_set_bit (points, member.point);
        }
}

/* Whether MEMBER, which is alive at the points LIFE, may be all that holds a
   collected block.  Plain data may hide a pointer, but that only matters if
   the function may collect meanwhile.  */

static bool
may_hold_on (const struct checked_storage *self, struct member member,
             const_sbitmap life)
{
  auto_vec<int, 2> objects;
  auto_bitmap in_slots, gone, stored;
  bool has_words = false, collects = false;
  add_objects (member, &objects);
  find_slot_members (self, in_slots, gone);
  find_stored_pointers (self->symbol, objects, stored);
  for (int object : objects)
    has_words |= may_hold_pointer (self->symbol, object);
  FOR_EACH_POINT (point, life)
    collects
        = collects
          || (self->points->statements[point] && !bitmap_bit_p (gone, point)
              && may_collect (self->points->statements[point]));
  return has_words
         && (collects || bitmap_intersect_compl_p (stored, in_slots));
}

void
check_root (const struct checked_storage *self, struct member member,
            const_sbitmap life)
{
  if (site_of_object (self, member.object)->may_be_an_owner
      && (self->storage->kind == STORAGE_COLD_SLOT
          || may_hold_on (self, member, life)))
    require (self,
             self->storage->is_root
                 && is_marked (self, MARKER_SHOW, member.point),
             "storage that holds a pointer is no root");
}

/* Whether a block may replace OBJECT, and take over its contents.  */

static bool
may_be_replaced (const struct checked_storage *self, int object)
{
  return (marks_of (self->symbol, object) & MARK_RESIZED)
         || site_of_object (self, object)->grows
         || may_be_grown (self->symbol, object);
}

/* The most bytes of the heap that a pointer to OBJECT keeps alive, if those
   are few, within DEPTH links, and out of the collector's sight; or else many.
   Add to MARKS those of the blocks.  */

static HOST_WIDE_INT
bytes_kept_by (const struct checked_storage *self, int object, int depth,
               const_bitmap in_slots, unsigned *marks)
{
  const struct site *site = site_of_object (self, object);
  auto_vec<int> contents;
  if (site->is_variable || bitmap_bit_p (in_slots, object))
    return 0;
  if (!depth || !IN_RANGE (site->bytes, 1, MAX_KEPT_BYTES)
      || !self->symbol->outline->objects.at[object].dies_here
      || (marks_of (self->symbol, object) & MARK_HEAP_ONLY)
      || may_be_replaced (self, object)
      || (site->may_be_an_owner
          && !find_contents (self->symbol, object, &contents)))
    return MAX_KEPT_BYTES + 1;
  HOST_WIDE_INT most = 0;
  unsigned found = site->may_be_an_owner ? marks_of (self->symbol, object) : 0;
  for (unsigned i = 0; i < contents.length () && most <= MAX_KEPT_BYTES; i++)
    {
      HOST_WIDE_INT kept
          = bytes_kept_by (self, contents[i], depth - 1, in_slots, &found);
      most = MAX (most, kept);
    }
  most = site->bytes + most * CEIL (site->bytes, WORD_BYTES);
  *marks |= most <= MAX_KEPT_BYTES ? found : 0;
  return most;
}

/* Whether MEMBER points to next to nothing on the heap: only to constants,
   variables, slots and a few small blocks, or to older blocks of a region that
   has never sent one to the heap before.  Add to MARKS those of the blocks
   that it may keep.  */

static bool
leads_to_no_heap (const struct checked_storage *self, struct member member,
                  unsigned *marks)
{
  auto_vec<int> objects, contents;
  auto_bitmap in_slots, gone;
  add_objects (member, &objects);
  find_slot_members (self, in_slots, gone);
  for (int object : objects)
    if (site_of_object (self, object)->grows
        || !find_contents (self->symbol, object, &contents))
      return false;
    else
      *marks |= marks_of (self->symbol, object);
  bool has_older_links
      = self->storage->mode.stops
        && !(marks_of (self->symbol, member.object) & MARK_RELINKED)
        && !may_be_replaced (self, member.object);
  for (int held : contents)
    if (!(has_older_links && storage_of (self->frame, held) == self->storage
          && !may_be_replaced (self, held))
        && bytes_kept_by (self, held, MAX_KEPT_DEPTH, in_slots, marks)
               > MAX_KEPT_BYTES)
      return false;
  return true;
}

void
check_dead_block (const struct checked_storage *self, struct member member)
{
  unsigned marks = 0;
  if (!site_of_object (self, member.object)->may_be_an_owner)
    return;
  bool is_harmless = leads_to_no_heap (self, member, &marks);
  if (is_harmless && !(marks & MARK_COPIES_GLOBAL))
    return;
  bool returns;
  sbitmap_free (points_until_marker (self, MARKER_DEATH, member.point,
                                     EDGE_COMPLEX, &returns));
  require (self, self->storage->is_cleared && (!returns || cfun->calls_setjmp),
           "a dead block that points to the heap is not cleared");
  if (is_harmless && !may_change_copied_globals (self->program, self->symbol))
    return;

  auto_bitmap in_slots, gone;
  find_slot_members (self, in_slots, gone);
  sbitmap uncleared
      = points_until_marker (self, MARKER_DEATH, member.point, 0, &returns);
  require (self,
           self->is_exempt
               || !allocates_while_in_doubt (self->program, self->symbol,
                                             self->points, member.object,
                                             uncleared, gone),
           "much is allocated before a dead block is cleared");
  sbitmap_free (uncleared);
}
