/* Questions to a solved points-to graph.  */

#include "escape/solve/graph.h"

#include <stdlib.h>

/* The most containers that the path of an escape names.  */
#define MAX_CONTAINERS_SHOWN 6

#define MIN_TANGLED_TARGETS 12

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
  free (graph->constraints.at);
  free (graph->inputs.at);
  free (graph->values.at);
  free (graph->objects.at);
  free (graph->instances.at);
  free (graph->pending.at);
  free (graph->differences.at);
  free (graph);
}

int
instance_value (const struct instance *instance, int value)
{
  return value < VALUE_RESULT ? value
                              : instance->first_value + value - VALUE_RESULT;
}

bool
graph_is_tangled (const struct points_to *graph)
{
  FOR_EACH_IN (object, graph->objects)
    FOR_EACH_IN (cell, object->cells)
      {
        int outside = 0;
        FOR_EACH_IN (target, cell->targets)
          outside += graph->objects.at[target->object].kind == OBJECT_OUTSIDE;
        if (object->kind == OBJECT_OUTSIDE && !object->escaped
            && outside >= MIN_TANGLED_TARGETS)
          return true;
      }
  return false;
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
graph_outermost_constraint (const struct points_to *graph, int constraint)
{
  while (graph->constraints.at[constraint].instance != NO_INDEX)
    constraint
        = graph->instances.at[graph->constraints.at[constraint].instance].call;
  return constraint;
}

int
graph_constraint_path (const struct points_to *graph, int constraint)
{
  if (constraint == NO_INDEX)
    return NO_PATH;
  int path = graph->constraints.at[constraint].fact.path;
  while (graph->constraints.at[constraint].instance != NO_INDEX)
    {
      constraint
          = graph->instances.at[graph->constraints.at[constraint].instance]
                .call;
      path = path_join (graph->constraints.at[constraint].fact.path, path);
    }
  return path;
}

static int
hop_path (const struct points_to *graph, struct first_hop first_hop)
{
  int path = graph_constraint_path (graph, first_hop.constraint);
  return first_hop.reason ? path_conclude (path, first_hop.reason) : path;
}

int
graph_escape_path (const struct points_to *graph, struct first_hop first_hop)
{
  int path = NO_PATH;
  for (int containers = 0; first_hop.container != NO_INDEX; containers++)
    {
      const struct object *container = &graph->objects.at[first_hop.container];
      if (containers < MAX_CONTAINERS_SHOWN)
        path = path_join (path, hop_path (graph, first_hop));
      if (first_hop.reason == REASON_STORED)
        first_hop = (struct first_hop){ container->leak_constraint, NO_INDEX,
                                        REASON_NONE };
      else
        first_hop = container->first_hop;
    }
  return path_join (path, hop_path (graph, first_hop));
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
graph_may_point_to (const struct points_to *graph, int value, int object)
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
direct_containers (const struct points_to *graph, const struct cell *skipped)
{
  index_list *held_by
      = allocate_zeroed (graph->objects.count, sizeof *held_by);
  for (int container = 0; container < graph->objects.count; container++)
    FOR_EACH_IN (cell, graph->objects.at[container].cells)
      if (cell != skipped)
        FOR_EACH_IN (target, cell->targets)
          ARRAY_PUSH (held_by[target->object], container);
  return held_by;
}

bool *
graph_containers (const struct points_to *graph, const int *objects, int count,
                  const struct cell *skipped)
{
  bool *containers = allocate_zeroed (graph->objects.count, sizeof (bool));
  for (int i = 0; i < count; i++)
    containers[objects[i]] = true;
  index_list *held_by = direct_containers (graph, skipped);
  index_list work = { 0 };
  for (int object = 0; object < graph->objects.count; object++)
    if (containers[object])
      ARRAY_PUSH (work, object);
  for (int next = 0; next < work.count; next++)
    FOR_EACH_IN (container, held_by[work.at[next]])
      if (!containers[*container])
        {
          containers[*container] = true;
          ARRAY_PUSH (work, *container);
        }
  for (int object = 0; object < graph->objects.count; object++)
    free (held_by[object].at);
  free (held_by);
  free (work.at);
  return containers;
}
