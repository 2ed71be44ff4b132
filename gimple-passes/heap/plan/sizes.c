/* How much room a candidate needs, and for how long.  */

#include "heap/plan/plan.h"
#include "heap/plan/owners.h"
#include "heap/rewrite/region.h"
#include "heap/plan/clones.h"
#include "ir/uses.h"

#include "gimple-range.h"

/* How many calls down the sizes of lent objects are added up.  */
#define MAX_CALL_DEPTH 8

/* The largest value of OPERAND at STATEMENT, or null.  */

static tree
upper_bound (gimple_ranger *ranger, tree operand, gimple *statement)
{
  int_range_max range;
  if (!operand || TREE_CODE (operand) == INTEGER_CST)
    return operand;
  if (!ranger->range_of_expr (range, operand, statement)
      || range.undefined_p ()
      || wi::neg_p (range.lower_bound (), TYPE_SIGN (TREE_TYPE (operand))))
    return NULL_TREE;
  return wide_int_to_tree (TREE_TYPE (operand), range.upper_bound ());
}

/* The largest size that REQUEST can ask for, or -1.  */

static HOST_WIDE_INT
largest_request (const struct request *request)
{
  if (constant_size (request) >= 0 || !request->count
      || request->model->allocator.kind != ALLOCATOR_NEW)
    return constant_size (request);
  calculate_dominance_info (CDI_DOMINATORS);
  gimple_ranger ranger;
  struct request bounded = *request;
  bounded.count = upper_bound (&ranger, request->count, request->call);
  bounded.factor = upper_bound (&ranger, request->factor, request->call);
  return request->factor && !bounded.factor ? -1 : constant_size (&bounded);
}

struct view_search
{
  const struct symbol *symbol;
  const bool *objects;
  HOST_WIDE_INT widest;
};

static bool
note_view (gimple *, tree base, tree, void *data)
{
  struct view_search *search = (struct view_search *)data;
  if (TREE_CODE (base) != MEM_REF
      || TREE_CODE (TREE_OPERAND (base, 0)) != SSA_NAME)
    return false;
  int value = search->symbol->translation
                  ->name_values[SSA_NAME_VERSION (TREE_OPERAND (base, 0))];
  if (value_meets (search->symbol->graph, value, search->objects))
    search->widest = MAX (search->widest, view_size (base));
  return false;
}

/* The size of the largest type through which the function accesses OBJECTS. */

static HOST_WIDE_INT
widest_view (const struct planner *planner, const bool *objects)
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

static HOST_WIDE_INT room_for_handed_out (const struct program *,
                                          const struct points_to *,
                                          const struct object *, int depth);

/* The most room that one call of CALLEE takes for the object NODE of its
   summary, or -1.  */

static HOST_WIDE_INT
room_for_node (const struct program *program, const struct symbol *callee,
               int node, int depth)
{
  const struct points_to *graph = callee->graph;
  HOST_WIDE_INT room = depth < MAX_CALL_DEPTH ? 0 : -1;
  FOR_EACH_IN (object, graph->objects)
    {
      if (room < 0 || object->node != node || (object->marks & MARK_FIXED))
        continue;
      const struct site *site = &program->sites[object->id];
      const struct fact *call
          = &graph->constraints
                 .at[graph_outermost_constraint (graph, object->constraint)]
                 .fact;
      if (call->kind != FACT_CALL)
        room = add_bounds (room, site->in_loop ? -1 : site->room);
      else if (program->statements[call->id].in_loop)
        room = -1;
      else
        room = add_bounds (
            room, room_for_handed_out (program, graph, object, depth + 1));
    }
  return room;
}

/* The most room that OBJECT of GRAPH takes in one call of the function that
   makes it, or -1.  This only sizes a region: were it too low, an object would
   go to the heap.  */

static HOST_WIDE_INT
room_for_handed_out (const struct program *program,
                     const struct points_to *graph,
                     const struct object *object, int depth)
{
  const struct constraint *constraint
      = &graph->constraints.at[object->constraint];
  const struct instance *instance = &graph->instances.at[constraint->instance];
  return room_for_node (
      program, program_definition (program, instance->symbol),
      constraint->fact.value - instance->first_value + VALUE_RESULT, depth);
}

/* Whether every call that frees CANDIDATE frees nothing else, and so can
   go.  */

static bool
is_freed_alone (const struct planner *planner,
                const struct candidate *candidate)
{
  const struct points_to *graph = planner->symbol->graph;
  unsigned alone = 0;
  for (struct block_use release : planner->symbol->translation->releases)
    {
      const target_set *targets = &graph->values.at[release.value].targets;
      alone
          += targets->count == 1 && targets->at[0].object == candidate->object;
    }
  return alone == candidate->touches.length ();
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
  const struct points_to *graph = planner->symbol->graph;
  const struct object *object = &graph->objects.at[candidate->object];
  candidate->least = 2 * BLOCK_ALIGN;
  candidate->most = candidate->slot_size = -1;
  if (candidate->request.call)
    measure_own_site (planner, candidate);
  else
    {
      candidate->most
          = room_for_handed_out (planner->program, graph, object, 0);
      if (planner->program->sites[object->id].room >= 0)
        candidate->least = planner->program->sites[object->id].room;
    }
  auto_vec<int, 1> made;
  made.quick_push (candidate->point);
  if ((object->marks & MARK_RESIZED)
      || survives_until (planner->points, made, candidate->live, made))
    candidate->most = candidate->slot_size = -1;
  if (object->marks & MARK_RESIZED)
    candidate->least += BLOCK_HEADER_BYTES;
}

void
measure_candidate (const struct planner *planner, struct candidate *candidate)
{
  auto_vec<int, 2> object;
  add_objects (candidate, &object);
  candidate->live = live_points (planner->liveness, object);
  extend_life_by_roots (planner, candidate, object);
  bool *only = object_set_new (planner->symbol, object);
  find_touches (planner->program, planner->symbol, only, &candidate->touches);
  measure_room (planner, candidate);
  candidate->view = widest_view (planner, only);
  free (only);
}
