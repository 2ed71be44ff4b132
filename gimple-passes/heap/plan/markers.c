/* Marking where each storage comes into use, empties and goes out of use.

   A region works like a stack.  An object's *level* says how deep in loops it
   lives and dies.  Where all objects from some level on are dead, the cursor
   goes back to where the last call for an earlier level left it.  While such a
   call runs, the cursor cannot go back at all, in case the call throws.

   An exception gets no marker, which could need a landing pad, unless the dead
   blocks must be cleared before a collection that follows in the function.

   A storage ends only where no path leads back to it, so never inside a loop
   that uses it.  GIMPLE has no mark for the start of a life, and GCC would
   share the stack slot of a variable whose address it had hoisted out of such
   a loop (PR90348).  */

#include "heap/plan/planner.h"

/* What some candidates of one storage have in common.  */
struct usage
{
  int storage, level;
  auto_vec<int> births;  /* The calls that make their objects.  */
  auto_vec<int> touches; /* Those, and all others that need the storage.  */
  sbitmap live;
};

static void
add_marker (struct planner *planner, struct crossing crossing,
            struct marker marker)
{
  marker.place = crossing;
  planner->frame->markers.safe_push (marker);
}

/* Whether control may come from CROSSING to a collection.  */

static bool
leads_to_collection (const struct planner *planner, struct crossing crossing)
{
  return bitmap_bit_p (
      planner->before_collections,
      crossing.on_edge ? planner->points->starts[crossing.on_edge->dest->index]
                       : crossing.point);
}

/* Whether a cold slot's block leaves it on the edge OUT, for a PHI.  That
   comes after the markers of the edge, and clears the slot itself.  */

static bool
moves_on_edge (const struct storage *storage, const_edge out)
{
  for (struct alias_use use : storage->uses)
    if (out && use.on_edge == out)
      return true;
  return false;
}

/* Mark where control leaves STAYS, after one of the statements at FROM.  */

static void
mark_exits (struct planner *planner, const vec<int> &from, const_sbitmap stays,
            struct marker marker)
{
  const struct storage *storage = &planner->frame->storage[marker.storage];
  bool clears
      = marker.kind == MARKER_DEATH && !marker.level && storage->is_cleared;
  sbitmap range = points_after (planner->points, from, stays);
  for (int point : from)
    bitmap_set_bit (range, point);
  auto_vec<struct crossing> crossings;
  find_crossings (planner->points, range, stays, clears, &crossings);
  for (struct crossing crossing : crossings)
    {
      bool is_optional
          = crossing.on_edge && (crossing.on_edge->flags & EDGE_EH);
      if ((!is_optional || leads_to_collection (planner, crossing))
          && !(clears && moves_on_edge (storage, crossing.on_edge)))
        add_marker (planner, crossing, marker);
    }
  sbitmap_free (range);
}

static struct crossing
function_entry (void)
{
  return { 0, single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)) };
}

/* Return the points that use the region of USAGE: its touches, and what comes
   just before each of its markers from FIRST on.  */

static void
find_region_uses (const struct planner *planner, const struct usage *usage,
                  unsigned first, vec<int> *uses)
{
  uses->safe_splice (usage->touches);
  for (unsigned i = first; i < planner->frame->markers.length (); i++)
    {
      struct crossing place = planner->frame->markers[i].place;
      uses->safe_push (place.on_edge
                           ? planner->points->ends[place.on_edge->src->index]
                           : place.point);
    }
}

/* Open the region of USAGE ahead of its markers from FIRST on, at a place
   before all its uses that none of them leads to.  Return the point before
   that place.  */

static int
mark_opening (struct planner *planner, const struct usage *usage,
              unsigned first)
{
  const struct points *points = planner->points;
  auto_vec<int> uses;
  find_region_uses (planner, usage, first, &uses);
  calculate_dominance_info (CDI_DOMINATORS);
  basic_block block = NULL, entry = ENTRY_BLOCK_PTR_FOR_FN (cfun);
  for (int point : uses)
    block = nearest_common_dominator (CDI_DOMINATORS, block,
                                      points->blocks[point]);
  gcc_assert (block);
  sbitmap later = points_after (points, uses, NULL);
  while (block != entry
         && (cfun->calls_setjmp
             || bitmap_bit_p (later, points->starts[block->index])))
    block = get_immediate_dominator (CDI_DOMINATORS, block);
  sbitmap_free (later);
  int start
      = points->starts[(block == entry ? single_succ (entry) : block)->index];
  planner->frame->markers.safe_insert (
      first, { MARKER_OPEN, usage->storage, 0,
               block == entry ? function_entry ()
                              : (struct crossing){ start + 1, NULL } });
  return start;
}

static void
mark_deaths (struct planner *planner, const struct usage *usage)
{
  mark_exits (planner, usage->births, usage->live,
              { MARKER_DEATH, usage->storage, usage->level, {} });
}

/* Return the points that control can reach from BIRTHS by leaving NEEDED on an
   edge that can hold no marker.  */

static sbitmap
points_past_exceptions (const struct points *points, const vec<int> &births,
                        const_sbitmap needed)
{
  auto_vec<int> sources;
  sbitmap later = points_after (points, births, NULL);
  FOR_EACH_POINT (point, later)
    if (is_block_end (points, point)
        && (bitmap_bit_p (needed, point) || bitmap_bit_p (needed, point - 1)))
      for (edge out : points->blocks[point]->succs)
        if (out->flags & EDGE_COMPLEX)
          sources.safe_push (points->starts[out->dest->index]);
  sbitmap_free (later);
  return points_after (points, sources, NULL);
}

static void
mark_endings (struct planner *planner, const struct usage *usage)
{
  const struct points *points = planner->points;
  auto_vec<int> last_uses;
  last_uses.safe_splice (usage->touches);
  for (int point = 1; point < points->count; point++)
    if (bitmap_bit_p (usage->live, point)
        && (point == points->ends[points->blocks[point]->index]
            || !bitmap_bit_p (usage->live, point + 1)))
      last_uses.safe_push (point);
  sbitmap needed = point_set_new (points);
  add_points_before (points, last_uses, vNULL, needed);
  mark_exits (planner, usage->births, needed,
              { MARKER_END, usage->storage, 0, {} });

  auto_vec<int> tail_calls;
  tail_calls.safe_splice (planner->tail_calls.required);
  tail_calls.safe_splice (planner->tail_calls.optional);
  sort_points (&tail_calls);
  sbitmap open = points_past_exceptions (points, usage->births, needed);
  for (int point : tail_calls)
    if (!bitmap_bit_p (needed, point) && bitmap_bit_p (open, point))
      add_marker (planner, { point, NULL },
                  { MARKER_END, usage->storage, 0, {} });
  sbitmap_free (open);
  sbitmap_free (needed);
}

/* Levels.  */

/* Fill in USAGE from the members of its storage whose level is from its own up
   to LAST.  */

static void
gather (const struct planner *planner, struct usage *usage, int last)
{
  usage->live = point_set_new (planner->points);
  for (struct member member : planner->frame->storage[usage->storage].members)
    if (IN_RANGE (member.level, usage->level, last))
      {
        usage->births.safe_push (member.point);
        usage->touches.safe_push (member.point);
        if (const struct candidate *candidate
            = find_candidate (planner, member.object))
          {
            usage->touches.safe_splice (candidate->touches);
            bitmap_ior (usage->live, usage->live, candidate->live);
          }
      }
}

/* Whether STORAGE has a member of a level from FIRST to LAST.  */

static bool
has_levels (const struct planner *planner, int storage, int first, int last)
{
  for (struct member member : planner->frame->storage[storage].members)
    if (member.level >= first && member.level <= last)
      return true;
  return false;
}

/* A call that may take room for LEVEL.  */
struct hold
{
  int point, level;
};

/* Add to HOLDS, and mark the ends of, the calls that may take room for LEVEL
   of the region STORAGE.  An array that grows in place takes it for whatever
   level its block is of.  */

static void
mark_floors (struct planner *planner, int storage, int level,
             vec<struct hold> *holds)
{
  struct usage usage;
  usage.storage = storage;
  usage.level = level;
  gather (planner, &usage, level);
  for (struct growth growth : planner->symbol->translation->growths)
    for (const struct candidate &candidate : planner->candidates)
      if (usage.births.contains (candidate.member.point)
          && may_point_to (planner->symbol, growth.block,
                           candidate.member.object))
        usage.touches.safe_push (growth.point);
  for (int point : usage.touches)
    holds->safe_push ({ point, level });
  sbitmap nowhere = point_set_new (planner->points);
  mark_exits (planner, usage.touches, nowhere,
              { MARKER_RAISE, storage, level, {} });
  sbitmap_free (nowhere);
  sbitmap_free (usage.live);
}

static void
mark_levels (struct planner *planner, int storage, vec<struct hold> *holds)
{
  const int last = MAX_LEVELS - 1;
  for (int level = 0; level < last; level++)
    if (has_levels (planner, storage, level, level)
        && has_levels (planner, storage, level + 1, last))
      mark_floors (planner, storage, level, holds);
  for (int level = last; level > 0; level--)
    if (has_levels (planner, storage, level, level)
        && has_levels (planner, storage, 0, level - 1))
      {
        struct usage usage;
        usage.storage = storage;
        usage.level = level;
        gather (planner, &usage, last);
        mark_deaths (planner, &usage);
        sbitmap_free (usage.live);
      }
}

/* Storage.  */

static void
mark_region (struct planner *planner, struct usage *usage)
{
  unsigned first_marker = planner->frame->markers.length ();
  int turn = planner->frame->storage[usage->storage].turn;
  if (turn)
    usage->touches.safe_push (turn);
  auto_vec<struct hold> holds;
  if (!turn)
    mark_levels (planner, usage->storage, &holds);
  mark_deaths (planner, usage);
  /* These go last, so that no other marker comes between them and the call. */
  for (struct hold hold : holds)
    add_marker (planner, { hold.point, NULL },
                { MARKER_HOLD, usage->storage, hold.level, {} });
  if (turn)
    add_marker (planner, { turn, NULL },
                { MARKER_TURN, usage->storage, 0, {} });
  /* GCC takes the life of the variable to start there.  */
  usage->births.safe_push (mark_opening (planner, usage, first_marker));
}

/* A root is shown to the collector at each site as well as where it dies,
   since an endless loop has no such place.  */

static void
mark_root (struct planner *planner, const struct usage *usage)
{
  const struct marker marker = { MARKER_SHOW, usage->storage, 0, {} };
  for (int point : usage->births)
    add_marker (planner, { point, NULL }, marker);
  mark_exits (planner, usage->births, usage->live, marker);
}

static void
mark_deaths_of_aliases (struct planner *planner, const struct usage *usage)
{
  sbitmap live = aliases_live (planner->points,
                               &planner->frame->storage[usage->storage]);
  mark_exits (planner, usage->births, live,
              { MARKER_DEATH, usage->storage, 0, {} });
  sbitmap_free (live);
}

static void
mark_storage (struct planner *planner, int index)
{
  const struct storage *storage = &planner->frame->storage[index];
  enum storage_kind kind = storage->kind;
  struct usage usage;
  usage.storage = index;
  usage.level = 0;
  gather (planner, &usage, MAX_LEVELS - 1);
  for (struct alias_use use : storage->uses)
    usage.touches.safe_push (gimple_uid (use.statement));
  if (storage->is_root)
    mark_root (planner, &usage);
  if (kind == STORAGE_EARLY_FREE)
    add_marker (planner, function_entry (), { MARKER_OPEN, index, 0, {} });
  if (kind == STORAGE_REGION)
    mark_region (planner, &usage);
  else if (kind == STORAGE_EARLY_FREE
           || (kind == STORAGE_SLOT && is_overwritten (storage)))
    mark_deaths (planner, &usage);
  else if (storage->is_cleared)
    mark_deaths_of_aliases (planner, &usage);
  if (kind != STORAGE_EARLY_FREE && !cfun->calls_setjmp)
    mark_endings (planner, &usage);
  sbitmap_free (usage.live);
}

/* The moves come first, so that no other marker is ahead of one.  */

void
plan_markers (struct planner *planner)
{
  for (unsigned i = 0; i < planner->frame->storage.length (); i++)
    for (basic_block start : planner->frame->storage[i].cold_paths)
      add_marker (planner, { planner->points->starts[start->index] + 1, NULL },
                  { MARKER_MOVE, (int)i, 0, {} });
  planner->before_collections = point_set_new (planner->points);
  add_points_before (planner->points, planner->collections, vNULL,
                     planner->before_collections);
  for (unsigned i = 0; i < planner->frame->storage.length (); i++)
    mark_storage (planner, i);
  sbitmap_free (planner->before_collections);
}
