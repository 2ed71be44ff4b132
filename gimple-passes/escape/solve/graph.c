/* Questions to a solved points-to graph.  */

#include "escape/solve/graph.h"

#include <stdlib.h>

/* The most holders that the path of an escape names.  */
#define MAX_HOLDERS_SHOWN 6

void
graph_free (struct points_to *graph)
{
  if (!graph)
    return;
  FOR_EACH_IN (value, graph->values)
    {
      free (value->targets.at);
      free (value->users.at);
    }
  FOR_EACH_IN (object, graph->objects)
    {
      FOR_EACH_IN (cell, object->cells)
        free (cell->targets.at);
      free (object->cells.at);
      free (object->links.at);
      free (object->readers.at);
    }
  free (graph->steps.at);
  free (graph->inputs.at);
  free (graph->values.at);
  free (graph->objects.at);
  free (graph->instances.at);
  free (graph->pending.at);
  free (graph);
}

int
instance_value (const struct instance *instance, int value)
{
  return value < VALUE_RESULT ? value
                              : instance->first_value + value - VALUE_RESULT;
}

int
graph_object_of (const struct points_to *graph, int value)
{
  return graph->values.at[value].targets.at[0].object;
}

bool
graph_dies_here (const struct points_to *graph, int object)
{
  const struct object *it = &graph->objects.at[object];
  return !graph->gave_up && it->kind == OBJECT_FRESH && !it->escaped
         && !it->visible;
}

int
graph_outermost_step (const struct points_to *graph, int step)
{
  while (graph->steps.at[step].instance != NO_INDEX)
    step = graph->instances.at[graph->steps.at[step].instance].call;
  return step;
}

int
graph_step_trail (const struct points_to *graph, int step)
{
  if (step == NO_INDEX)
    return NO_TRAIL;
  int trail = graph->steps.at[step].fact.trail;
  while (graph->steps.at[step].instance != NO_INDEX)
    {
      step = graph->instances.at[graph->steps.at[step].instance].call;
      trail = trail_join (graph->steps.at[step].fact.trail, trail);
    }
  return trail;
}

static int
hop_trail (const struct points_to *graph, struct cause cause)
{
  int trail = graph_step_trail (graph, cause.step);
  return cause.reason ? trail_conclude (trail, cause.reason) : trail;
}

int
graph_cause_trail (const struct points_to *graph, struct cause cause)
{
  int trail = NO_TRAIL;
  for (int holders = 0; cause.holder != NO_INDEX; holders++)
    {
      const struct object *holder = &graph->objects.at[cause.holder];
      if (holders < MAX_HOLDERS_SHOWN)
        trail = trail_join (trail, hop_trail (graph, cause));
      if (cause.reason == REASON_STORED)
        cause = (struct cause){ holder->leak_step, NO_INDEX, REASON_NONE };
      else
        cause = holder->cause;
    }
  return trail_join (trail, hop_trail (graph, cause));
}

bool
targets_meet (const target_set *targets, const bool *objects)
{
  FOR_EACH_IN (target, *targets)
    if (objects[target->object])
      return true;
  return false;
}

bool
may_point_to (const struct points_to *graph, int value, int object)
{
  FOR_EACH_IN (target, graph->values.at[value].targets)
    if (target->object == object)
      return true;
  return false;
}

bool
value_meets (const struct points_to *graph, int value, const bool *objects)
{
  return targets_meet (&graph->values.at[value].targets, objects);
}

/* Return, for each object, the objects that hold it.  */

static index_list *
direct_holders (const struct points_to *graph, const struct cell *skipped)
{
  index_list *held_by
      = allocate_zeroed (graph->objects.count, sizeof *held_by);
  for (int holder = 0; holder < graph->objects.count; holder++)
    FOR_EACH_IN (cell, graph->objects.at[holder].cells)
      if (cell != skipped)
        FOR_EACH_IN (target, cell->targets)
          ARRAY_PUSH (held_by[target->object], holder);
  return held_by;
}

void
graph_add_holders (const struct points_to *graph, bool *holders,
                   const struct cell *skipped)
{
  index_list *held_by = direct_holders (graph, skipped);
  index_list work = { 0 };
  for (int object = 0; object < graph->objects.count; object++)
    if (holders[object])
      ARRAY_PUSH (work, object);
  for (int next = 0; next < work.count; next++)
    FOR_EACH_IN (holder, held_by[work.at[next]])
      if (!holders[*holder])
        {
          holders[*holder] = true;
          ARRAY_PUSH (work, *holder);
        }
  for (int object = 0; object < graph->objects.count; object++)
    free (held_by[object].at);
  free (held_by);
  free (work.at);
}
