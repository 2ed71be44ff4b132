/* Marking where each storage comes into use, empties and goes out of use.

   A storage ends only where no path leads back to it, so never inside a loop
   that uses it.  GIMPLE has no mark for the start of a life, and GCC would
   share the stack slot of a variable whose address it had hoisted out of such
   a loop (PR90348).  */

#include "heap/plan.h"

#include "support/emitter.h"

/* What a storage's candidates have in common.  */
struct usage
{
  int storage;
  auto_vec<int> births;  /* The calls that make its objects.  */
  auto_vec<int> touches; /* Those, and all others that need the storage.  */
  sbitmap live;
};

static void
add_marker (struct planner *planner, struct crossing crossing,
            enum marker_kind kind, int storage)
{
  vec<tree, va_gc> *inputs = NULL;
  if (kind == MARKER_TURN)
    for (tree root : planner->plan->storage[storage].roots)
      vec_safe_push (inputs, asm_operand ("g", unshare_expr (root)));
  gasm *marker = gimple_build_asm_vec ("", inputs, NULL, NULL, NULL);
  gimple_asm_set_volatile (marker, true);
  gimple_set_uid (marker, planner->plan->point_count
                              + planner->plan->markers.length ());
  planner->plan->markers.safe_push ({ kind, storage });
  insert_at_crossing (planner->points, crossing, marker);
}

/* Mark where control leaves STAYS, after one of the births in USAGE.  */

static void
mark_exits (struct planner *planner, const struct usage *usage,
            const_sbitmap stays, enum marker_kind kind)
{
  sbitmap range = points_after (planner->points, usage->births, stays);
  for (int point : usage->births)
    bitmap_set_bit (range, point);
  auto_vec<struct crossing> crossings;
  find_crossings (planner->points, range, stays, &crossings);
  for (struct crossing crossing : crossings)
    add_marker (planner, crossing, kind, usage->storage);
  sbitmap_free (range);
}

/* Mark a place before all the touches of USAGE that none of them leads to.  */

static void
mark_opening (struct planner *planner, const struct usage *usage)
{
  const struct points *points = planner->points;
  calculate_dominance_info (CDI_DOMINATORS);
  basic_block block = points->blocks[usage->touches[0]];
  for (int point : usage->touches)
    block = nearest_common_dominator (CDI_DOMINATORS, block,
                                      points->blocks[point]);
  sbitmap later = points_after (points, usage->touches, NULL);
  while (block != ENTRY_BLOCK_PTR_FOR_FN (cfun)
         && bitmap_bit_p (later, points->starts[block->index]))
    block = get_immediate_dominator (CDI_DOMINATORS, block);
  sbitmap_free (later);
  struct crossing crossing = { points->starts[block->index] + 1, NULL };
  if (block == ENTRY_BLOCK_PTR_FOR_FN (cfun))
    crossing.on_edge = single_succ_edge (block);
  add_marker (planner, crossing, MARKER_OPEN, usage->storage);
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
  mark_exits (planner, usage, needed, MARKER_END);
  sbitmap_free (needed);
}

static void
mark_storage (struct planner *planner, int index)
{
  const struct storage *storage = &planner->plan->storage[index];
  struct usage usage;
  usage.storage = index;
  usage.live = point_set_new (planner->points);
  for (const struct candidate &candidate : planner->candidates)
    if (storage->kind == STORAGE_DISPOSAL
            ? candidate.point == storage->site && candidate.allocation.call
            : storage->objects.contains (candidate.object))
      {
        usage.births.safe_push (candidate.point);
        usage.touches.safe_push (candidate.point);
        usage.touches.safe_splice (candidate.touches);
        bitmap_ior (usage.live, usage.live, candidate.live);
      }
  if (storage->kind == STORAGE_REGION && storage->site)
    usage.touches.safe_push (storage->site);
  if (storage->kind == STORAGE_DISPOSAL)
    add_marker (planner,
                { 0, single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)) },
                MARKER_OPEN, index);
  if (storage->kind == STORAGE_REGION)
    mark_opening (planner, &usage);
  if (storage->kind != STORAGE_SLOT || settings.poison)
    mark_exits (planner, &usage, usage.live, MARKER_DEATH);
  if (storage->kind == STORAGE_REGION && storage->site)
    add_marker (planner, { storage->site, NULL }, MARKER_TURN, index);
  if (storage->kind != STORAGE_DISPOSAL)
    mark_endings (planner, &usage);
  sbitmap_free (usage.live);
}

void
insert_markers (struct planner *planner)
{
  for (unsigned i = 0; i < planner->plan->storage.length (); i++)
    {
      enum storage_kind kind = planner->plan->storage[i].kind;
      if (kind != STORAGE_COLD_SLOT)
        mark_storage (planner, i);
      /* The way to a jump may be an edge that can hold no marker.  */
      if (kind != STORAGE_DISPOSAL)
        for (int point : planner->lasting_jumps)
          add_marker (planner, { point, NULL }, MARKER_END, i);
    }
  free_dominance_info (CDI_DOMINATORS);
  gsi_commit_edge_inserts ();
}
