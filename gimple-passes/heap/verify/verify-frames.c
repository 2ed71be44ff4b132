/* Verifying each frame: its members are local, fit their storage, and are in
   it for as long as they live; no tail call is lost; the stack is bounded.  */

#include "heap/verify/verify.h"

/* Whether control can pass PLACE from one point of RANGE to another.  */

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

/* Check that the storage is there for the statement at POINT, and that no tail
   call needs it gone.  */

static void
check_use_at (const struct checked_storage *self, int point)
{
  bool is_open = self->storage->kind != STORAGE_REGION;
  for (struct marker marker : self->frame->markers)
    if (!is_open && marker.storage == self->index
        && marker.kind == MARKER_OPEN)
      is_open
          = marker.place.on_edge
                ? marker.place.on_edge->src == ENTRY_BLOCK_PTR_FOR_FN (cfun)
                : point_dominates (self->points, marker.place.point, point);
  require (self, is_open, "a region is used before it is opened");
  require (
      self,
      !must_stay_tail_call (as_a<gcall *> (self->points->statements[point])),
      "a tail call is lost");
}

static void
check_calls_in (const struct checked_storage *self, const_sbitmap range)
{
  FOR_EACH_POINT (point, range)
    if (gcall *call = safe_dyn_cast<gcall *> (self->points->statements[point]))
      require (self, !must_stay_tail_call (call), "a tail call is lost");
}

/* Check the calls that free OBJECT, or whose callees make or free it.  */

static void
check_handlers (const struct checked_storage *self, int object)
{
  for (struct block_use release : self->symbol->translation->releases)
    if (may_point_to (self->symbol, release.value, object))
      check_use_at (self, release.point);
  FOR_EACH_IN (call, self->symbol->outline->calls)
    FOR_EACH_IN (use, call->uses)
      if (use->object == object && !call->is_sealed)
        check_use_at (self, point_of_call (self->program, call));
}

/* MEMBER is alive at the points LIFE.  */

static void
check_markers (const struct checked_storage *self, struct member member,
               const_sbitmap life)
{
  for (struct marker marker : self->frame->markers)
    if (marker.storage != self->index)
      continue;
    else if (marker.kind == MARKER_DEATH && marker.level > member.level)
      require (self, is_marked (self, MARKER_HOLD, member.point),
               "an object is not kept below the floor of the next level");
    else if (marker.kind == MARKER_OPEN || marker.kind == MARKER_DEATH
             || marker.kind == MARKER_END)
      require (self, !is_within (self->points, marker.place, life),
               "storage is not open where an object in it is live");
}

/* A slot tests no request, so it must fit whatever its site can ask for.  */

static void
check_slot (const struct checked_storage *self, struct member member)
{
  struct request request;
  bool is_site = describe_request (
      as_a<gcall *> (self->points->statements[member.point]), &request);
  require (
      self,
      is_site
          && IN_RANGE (room_in_slot (&request, largest_request (&request)), 0,
                       self->storage->size)
          && request.align <= self->storage->align,
      "a block does not fit its slot");
}

static void
check_region (const struct checked_storage *self, struct member member)
{
  check_use_at (self, member.point);
  if (self->storage->mode.chunks == NO_CHUNKS)
    return;
  bool returns;
  sbitmap held = points_until_marker (self, MARKER_DEATH, member.point,
                                      EDGE_COMPLEX, &returns);
  require (self, !returns, "a chunk is not given back");
  check_calls_in (self, held);
  sbitmap_free (held);
}

/* Check MEMBER of a storage that it does not escape from.  */

static void
check_member (const struct checked_storage *self, struct member member)
{
  auto_vec<int, 2> objects;
  add_objects (member, &objects);
  sbitmap live = live_points (self->liveness, objects),
          life = points_after (self->points, member.point, live);
  for (int object : objects)
    require (self, verdict_on (self->symbol, object).kind == VERDICT_LOCAL,
             "an object in the frame is not local");
  require (self,
           !may_meet_other_hook (self->program, self->symbol, self->points,
                                 member.object, member.point, live),
           "an object may be passed to a hook that is not known");
  check_markers (self, member, life);
  if (self->storage->kind == STORAGE_SLOT)
    for (struct member other : self->storage->members)
      require (self, !bitmap_bit_p (life, other.point),
               "two objects that share bytes are live together");
  if (self->storage->kind == STORAGE_EARLY_FREE)
    check_early_free (self, member, life);
  else
    {
      for (int object : objects)
        check_handlers (self, object);
      check_calls_in (self, life);
      check_root (self, member, life);
      check_dead_block (self, member);
    }
  sbitmap_free (life);
  sbitmap_free (live);
}

/* A half of a recycled region is reused if no pointer that the turn looks at
   leads into it.  */

static void
check_turn (const struct checked_storage *self)
{
  const struct storage *region = self->storage;
  auto_vec<int> objects;
  auto_bitmap set;
  for (struct member member : region->members)
    add_objects (member, &objects);
  for (int object : objects)
    require (self,
             bitmap_set_bit (set, object)
                 && !(marks_of (self->symbol, object) & MARKS_RELEASED)
                 && !may_be_grown (self->symbol, object),
             "a region that is searched is recycled");

  auto_vec<tree> live;
  bool are_known
      = find_live_pointers (self->liveness, objects, region->turn, &live);
  for (tree pointer : live)
    {
      bool is_known = false;
      for (tree known : region->pointers)
        is_known |= pointer && operand_equal_p (known, pointer, 0);
      are_known &= is_known;
    }
  auto_vec<struct inner_store> links;
  find_inner_stores (self->symbol, set, &links);
  for (struct inner_store link : links)
    are_known &= region->is_linked && link.held != NO_INDEX
                 && link.container != NO_INDEX;
  require (self, are_known, "a recycled region overlooks a live pointer");
}

static void
check_storage (const struct checked_storage *self)
{
  enum storage_kind kind = self->storage->kind;
  for (struct member member : self->storage->members)
    {
      if (kind != STORAGE_EARLY_FREE)
        (kind == STORAGE_REGION ? check_region : check_slot) (self, member);
      if (kind != STORAGE_COLD_SLOT)
        check_member (self, member);
      else
        {
          check_root (self, member, NULL);
          check_cold_slot (self, member);
        }
    }
  if (self->storage->turn)
    check_turn (self);
}

/* Return what is wrong with FRAME, which is the current function's and may
   gain ROOM; or null.  */

static const char *
check_frame (const struct program *program, const struct frame_plan *frame,
             struct stack_room room)
{
  const char *fault = NULL;
  struct points *points = points_new ();
  struct liveness *liveness = liveness_new (frame->symbol, points);
  calculate_dominance_info (CDI_DOMINATORS);
  HOST_WIDE_INT bytes = 0;
  int index = 0;
  for (const struct storage &storage : frame->storage)
    {
      const struct checked_storage self
          = { program,        frame,   frame->symbol, points, liveness,
              room.is_exempt, index++, &storage,      &fault };
      check_storage (&self);
      bytes += storage.size + storage.align - BLOCK_ALIGN;
      require (&self, bytes <= frame->gain && frame->gain <= room.bytes,
               "a frame gains more than its room");
    }
  free_dominance_info (CDI_DOMINATORS);
  liveness_free (liveness);
  points_free (points);
  return fault;
}

struct frames_verifier
{
  const struct program *program;
  hash_map<cgraph_node *, const struct frame_plan *> frames;
  struct fault fault;
};

static HOST_WIDE_INT
check_room (cgraph_node *node, struct stack_room room, void *data)
{
  struct frames_verifier *self = (struct frames_verifier *)data;
  const struct frame_plan **frame = self->frames.get (node);
  if (!frame)
    return 0;
  push_cfun (DECL_STRUCT_FUNCTION (node->decl));
  if (!self->fault.text)
    self->fault
        = { check_frame (self->program, *frame, room), (*frame)->symbol };
  pop_cfun ();
  return (*frame)->gain;
}

struct fault
verify_frames (const struct plan *plan, struct stack *stack)
{
  struct frames_verifier self;
  self.program = plan->program;
  self.fault = {};
  for (const struct frame_plan *frame : plan->frames)
    if (frame && !frame->storage.is_empty ())
      self.frames.put (frame->symbol->node, frame);
  share_out_stack (stack, check_room, &self);
  return self.fault;
}

void
verify_gain (void)
{
  HOST_WIDE_INT bytes = 0;
  for (tree variable : cfun->local_decls)
    bytes += is_added_storage (variable) ? size_of_type (TREE_TYPE (variable))
                                         : 0;
  if (flag_checking && bytes > note_number (current_function_decl, NOTE_GAIN))
    internal_error ("memopt: the frame of %qD is unsound: it has more storage "
                    "than it was granted",
                    current_function_decl);
}
