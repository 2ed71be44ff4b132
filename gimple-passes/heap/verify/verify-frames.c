/* Verifying each frame: its members are local, and are in their storage for as
   long as they live; calls of allocators stay in order; the stack is bounded.
 */

#include "heap/verify/verify.h"
#include "heap/plan/planner.h"

struct verifier
{
  const struct plan *plan;
  struct fault fault;
  /* For the current function.  */
  const struct frame_plan *frame;
  struct points *points;
  struct liveness *liveness;
  struct tail_calls *tail_calls;
};

static void
require (struct verifier *self, bool holds, const char *fault)
{
  if (!holds && !self->fault.text)
    self->fault = { fault, self->frame->symbol };
}

static bool
is_within (const struct points *points, struct crossing place,
           const_sbitmap range)
{
  if (!place.on_edge)
    return bitmap_bit_p (range, place.point);
  return place.on_edge->src != ENTRY_BLOCK_PTR_FOR_FN (cfun)
         && bitmap_bit_p (range, points->ends[place.on_edge->src->index])
         && bitmap_bit_p (range, points->starts[place.on_edge->dest->index]);
}

static bool
has_marker_before (const struct verifier *self, int storage,
                   enum marker_kind kind, int point)
{
  for (struct marker marker : self->frame->markers)
    if (marker.storage == storage && marker.kind == kind
        && (marker.place.on_edge
                ? marker.place.on_edge->src == ENTRY_BLOCK_PTR_FOR_FN (cfun)
            : kind == MARKER_OPEN
                ? point_dominates (self->points, marker.place.point, point)
                : marker.place.point == point))
      return true;
  return false;
}

/* MEMBER of the storage at INDEX is alive at the points LIFE.  */

static void
check_markers (struct verifier *self, int index, struct member member,
               const_sbitmap life)
{
  for (struct marker marker : self->frame->markers)
    if (marker.storage != index)
      continue;
    else if (marker.kind == MARKER_DEATH && marker.level > member.level)
      require (self,
               has_marker_before (self, index, MARKER_HOLD, member.point),
               "an object is not kept below the floor of the next level");
    else if (marker.kind == MARKER_OPEN || marker.kind == MARKER_DEATH
             || marker.kind == MARKER_END)
      require (self, !is_within (self->points, marker.place, life),
               "storage is not open where an object in it is live");
}

static void
check_touches (struct verifier *self, int index, struct member member,
               const_sbitmap life)
{
  auto_bitmap objects;
  auto_vec<int> touches;
  add_objects (member, objects);
  find_touches (self->plan->program, self->frame->symbol, objects, &touches);
  require (self,
           !costs_tail_call (self->points, self->tail_calls, life, touches),
           "a tail call is lost");
  touches.safe_push (member.point);
  if (self->frame->storage[index].kind == STORAGE_REGION)
    for (int point : touches)
      require (self, has_marker_before (self, index, MARKER_OPEN, point),
               "a region is used before it is opened");
}

static void
check_member (struct verifier *self, int index, struct member member)
{
  const struct symbol *symbol = self->frame->symbol;
  const struct storage *storage = &self->frame->storage[index];
  auto_vec<int, 2> objects;
  add_objects (member, &objects);
  for (int object : objects)
    require (self, verdict_on (symbol, object).kind == VERDICT_LOCAL,
             "an object in the frame is not local");

  sbitmap live = live_points (self->liveness, objects);
  sbitmap life = points_after (self->points, member.point, live);
  require (self,
           !may_meet_other_hook (self->plan->program, symbol, self->points,
                                 member.object, member.point, live),
           "an object may be passed to a hook that is not known");
  check_markers (self, index, member, life);
  if (storage->kind == STORAGE_EARLY_FREE)
    require (self, can_free_at_death (symbol, self->points, member, live),
             "a free is added after code that could notice it");
  else
    check_touches (self, index, member, life);
  if (storage->kind == STORAGE_SLOT)
    for (struct member other : storage->members)
      require (self, !bitmap_bit_p (life, other.point),
               "two objects that share bytes are live together");
  sbitmap_free (life);
  sbitmap_free (live);
}

static bool
is_emptied_at (const struct verifier *self, int index, struct crossing place)
{
  for (struct marker marker : self->frame->markers)
    if (marker.storage == index && marker.kind == MARKER_DEATH && !marker.level
        && marker.place.point == place.point
        && marker.place.on_edge == place.on_edge)
      return true;
  return false;
}

/* Add to WORK the points that follow POINT, while the region at INDEX may have
   chunks.  */

static void
follow_chunks (struct verifier *self, int index, int point, vec<int> *work)
{
  if (!is_block_end (self->points, point))
    {
      if (!is_emptied_at (self, index, { point + 1, NULL }))
        work->safe_push (point + 1);
      return;
    }
  for (edge out : self->points->blocks[point]->succs)
    if (out->dest == EXIT_BLOCK_PTR_FOR_FN (cfun))
      require (self, false, "a chunk is not given back");
    else if (!(out->flags & EDGE_COMPLEX)
             && !is_emptied_at (self, index, { 0, out }))
      work->safe_push (self->points->starts[out->dest->index]);
}

static void
check_chunks (struct verifier *self, int index)
{
  auto_vec<int> work;
  auto_bitmap seen;
  for (struct member member : self->frame->storage[index].members)
    work.safe_push (member.point);
  while (!work.is_empty ())
    {
      int point = work.pop ();
      if (!bitmap_set_bit (seen, point))
        continue;
      require (self, has_marker_before (self, index, MARKER_OPEN, point),
               "a region is used before it is opened");
      require (self, !is_required (self->points, self->tail_calls, point),
               "a tail call is lost");
      follow_chunks (self, index, point, &work);
    }
}

static void
check_storage (struct verifier *self, int index)
{
  const struct storage *storage = &self->frame->storage[index];
  if (storage->mode.chunks != NO_CHUNKS)
    check_chunks (self, index);
  for (struct member member : storage->members)
    if (storage->kind != STORAGE_COLD_SLOT)
      check_member (self, index, member);
    else
      require (self,
               is_delay_unnoticed (
                   self->points,
                   as_a<gcall *> (self->points->statements[member.point]),
                   storage),
               "an allocation is moved across code that could notice it");
}

static void
check_frame (struct verifier *self, struct stack_room room)
{
  const struct frame_plan *frame = self->frame;
  struct tail_calls tail_calls = {};
  self->points = points_new ();
  self->liveness = liveness_new (frame->symbol, self->points);
  self->tail_calls = &tail_calls;
  find_tail_calls (frame->symbol, room, &tail_calls);
  calculate_dominance_info (CDI_DOMINATORS);
  HOST_WIDE_INT bytes = 0;
  for (unsigned i = 0; i < frame->storage.length (); i++)
    {
      check_storage (self, i);
      bytes += frame->storage[i].size + frame->storage[i].align - BLOCK_ALIGN;
    }
  require (self, bytes <= frame->gain && frame->gain <= room.bytes,
           "a frame gains more than its room");
  free_dominance_info (CDI_DOMINATORS);
  liveness_free (self->liveness);
  points_free (self->points);
  self->tail_calls = NULL;
}

static HOST_WIDE_INT
check_room (cgraph_node *node, struct stack_room room, void *data)
{
  struct verifier *self = (struct verifier *)data;
  const struct symbol *symbol = planned_symbol (self->plan->program, node);
  self->frame = symbol ? self->plan->frames[symbol->index] : NULL;
  if (!self->frame || self->frame->storage.is_empty ())
    return 0;
  push_cfun (DECL_STRUCT_FUNCTION (node->decl));
  check_frame (self, room);
  pop_cfun ();
  return self->frame->gain;
}

struct fault
verify_frames (const struct plan *plan, struct stack *stack)
{
  struct verifier self = {};
  self.plan = plan;
  share_out_stack (stack, check_room, &self);
  return self.fault;
}
