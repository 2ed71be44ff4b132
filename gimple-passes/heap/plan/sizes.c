/* How much room a candidate needs, and for how long.  */

#include "heap/plan/planner.h"

/* How many calls down the sizes of lent objects are added up.  */
#define MAX_CALL_DEPTH 8

struct view_search
{
  const struct symbol *symbol;
  const_bitmap objects;
  HOST_WIDE_INT widest;
};

static bool
note_view (gimple *, tree base, tree, void *data)
{
  struct view_search *search = (struct view_search *)data;
  if (may_point_into (search->symbol,
                      value_of_pointer (search->symbol, pointer_of (base)),
                      search->objects))
    search->widest = MAX (search->widest, view_size (base));
  return false;
}

/* The size of the largest type through which the function accesses OBJECTS. */

static HOST_WIDE_INT
widest_view (const struct planner *planner, const_bitmap objects)
{
  struct view_search search = { planner->symbol, objects, 0 };
  for (gimple *statement : planner->points->statements)
    if (statement)
      walk_stmt_load_store_ops (statement, &search, note_view, note_view);
  return search.widest;
}

static HOST_WIDE_INT
add_bounds (HOST_WIDE_INT a, HOST_WIDE_INT b)
{
  return a < 0 || b < 0 ? -1 : a + b;
}

/* The most room that OBJECT of SYMBOL takes in one call of the callee that
   makes it, or -1.  This only sizes a region: were it too low, an object would
   go elsewhere.  */

static HOST_WIDE_INT
room_for_handed_out (const struct program *program,
                     const struct symbol *symbol,
                     const struct outlined_object *object, int depth)
{
  const struct symbol *callee = program_definition (
      program, symbol->outline->calls.at[object->call].symbol);
  HOST_WIDE_INT room = depth < MAX_CALL_DEPTH ? 0 : -1;
  FOR_EACH_IN (inner, callee->outline->objects)
    if (room < 0 || inner->node != object->callee_node
        || (inner->marks & MARK_FIXED))
      continue;
    else if (inner->call == NO_INDEX)
      room = add_bounds (room, program->sites[inner->site].in_loop
                                   ? -1
                                   : program->sites[inner->site].room);
    else if (program->statements[inner->statement].in_loop)
      room = -1;
    else
      room = add_bounds (
          room, room_for_handed_out (program, callee, inner, depth + 1));
  return room;
}

/* Whether the callee that makes OBJECT of SYMBOL may do so in a loop or a
   recursion.  */

static bool
is_made_repeatedly (const struct program *program, const struct symbol *symbol,
                    const struct outlined_object *object, int depth)
{
  const struct symbol *callee = program_definition (
      program, symbol->outline->calls.at[object->call].symbol);
  FOR_EACH_IN (inner, callee->outline->objects)
    if (inner->node == object->callee_node && !(inner->marks & MARK_FIXED)
        && (inner->call == NO_INDEX
                ? program->sites[inner->site].in_loop
                : depth == MAX_CALL_DEPTH
                      || program->statements[inner->statement].in_loop
                      || is_made_repeatedly (program, callee, inner,
                                             depth + 1)))
      return true;
  return false;
}

/* Whether every call that frees CANDIDATE frees nothing else, and so can go.
 */

static bool
is_freed_alone (const struct planner *planner,
                const struct candidate *candidate)
{
  unsigned alone = 0;
  for (struct block_use release : planner->symbol->translation->releases)
    alone += points_only_to (planner->symbol, release.value,
                             candidate->member.object);
  return alone == candidate->touches.length ();
}

bool
survives_until (const struct planner *planner, const struct candidate *a,
                const struct candidate *b)
{
  sbitmap life = points_after (planner->points, a->member.point, a->live);
  bool survives = bitmap_bit_p (life, b->member.point);
  sbitmap_free (life);
  return survives;
}

static void
measure_own_site (const struct planner *planner, struct candidate *candidate)
{
  const struct request *request = &candidate->request;
  HOST_WIDE_INT limit = largest_stack_object ();
  HOST_WIDE_INT bytes = candidate->largest = largest_request (request);
  bool bounded = bytes >= 0 && bytes <= limit;
  if (request->model->allocator.kind == ALLOCATOR_GROW)
    return;
  candidate->most = room_in_region (request, bounded ? bytes : limit);
  candidate->is_bounded = bounded;
  if (constant_size (request) >= 0)
    candidate->least = candidate->most;
  if (bounded && candidate->most >= 0
      && request->model->allocator.kind == ALLOCATOR_NEW
      && is_freed_alone (planner, candidate))
    candidate->slot_size = room_in_slot (request, bytes);
}

static void
measure_room (const struct planner *planner, struct candidate *candidate)
{
  const struct outlined_object *object
      = &planner->symbol->outline->objects.at[candidate->member.object];
  candidate->least = 2 * BLOCK_ALIGN;
  candidate->most = candidate->slot_size = -1;
  if (candidate->request.call)
    measure_own_site (planner, candidate);
  else
    {
      candidate->most
          = room_for_handed_out (planner->program, planner->symbol, object, 0);
      candidate->is_bounded
          = candidate->most <= (HOST_WIDE_INT)settings.frame_budget;
      candidate->repeats
          = is_made_repeatedly (planner->program, planner->symbol, object, 0);
      if (planner->program->sites[object->site].room >= 0)
        candidate->least = planner->program->sites[object->site].room;
    }

  candidate->each_time = candidate->is_bounded ? candidate->most : -1;
  bool survives = survives_until (planner, candidate, candidate);
  if ((object->marks & MARK_RESIZED) || survives)
    candidate->most = candidate->slot_size = -1;
  candidate->repeats |= survives;
  candidate->is_bounded &= candidate->most >= 0 && allows (candidate->verdict);
  if (object->marks & MARK_RESIZED)
    candidate->least += BLOCK_HEADER_BYTES;
}

/* The depth of the innermost loop round CANDIDATE that does not carry it.  */

static int
level_of (const struct planner *planner, const struct candidate *candidate)
{
  const class loop *loop
      = gimple_bb (candidate->subject.statement)->loop_father;
  while (loop_outer (loop)
         && bitmap_bit_p (candidate->live,
                          planner->points->starts[loop->header->index]))
    loop = loop_outer (loop);
  return MIN (loop_depth (loop), MAX_LEVELS - 1);
}

/* A signal handler can longjmp from anywhere, so what is live where setjmp
   returns is live throughout.  */

static void
extend_life_by_jumps (const struct planner *planner,
                      struct candidate *candidate)
{
  FOR_EACH_POINT (point, candidate->live)
    if (bb_has_abnormal_pred (planner->points->blocks[point]))
      {
        bitmap_ones (candidate->live);
        return;
      }
}

/* Any site may run again after a longjmp, so there are then no slots.  Nor are
   there levels, whose floors are in registers.  */

void
measure_candidate (const struct planner *planner, struct candidate *candidate)
{
  auto_vec<int, 2> objects;
  auto_bitmap set;
  add_objects (candidate->member, &objects);
  add_objects (candidate->member, set);
  candidate->live = live_points (planner->liveness, objects);
  extend_life_by_roots (planner, candidate, objects);
  if (cfun->calls_setjmp)
    extend_life_by_jumps (planner, candidate);
  candidate->member.level
      = cfun->calls_setjmp ? 0 : level_of (planner, candidate);
  find_touches (planner->program, planner->symbol, set, &candidate->touches);
  measure_room (planner, candidate);
  if (cfun->calls_setjmp)
    candidate->slot_size = -1;
  candidate->view = widest_view (planner, set);
}
