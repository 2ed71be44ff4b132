/* Comparing two sets of targets.  Escaped objects and symbols are nobody's to
   move, so they all count as one.  */

#include "escape/solve/differences.h"

static int
identity_of (const struct points_to *graph, int index)
{
  const struct object *object = &graph->objects.at[index];
  return object->escaped || object->kind == OBJECT_SYMBOL ? UNKNOWN_OBJECT
                                                          : index;
}

static bool
is_outside (const struct points_to *graph, int index)
{
  return graph->objects.at[index].kind == OBJECT_OUTSIDE;
}

static bool
has_object (const struct points_to *graph, const target_set *set, int object)
{
  FOR_EACH_IN (target, *set)
    if (identity_of (graph, target->object) == object)
      return true;
  return false;
}

/* Leave it to the caller to compare OBJECT with each outside object in SET.
   Return whether there is any.  */

static bool
defer (struct points_to *graph, int constraint, int object,
       const target_set *set)
{
  int before = graph->differences.count;
  FOR_EACH_IN (target, *set)
    if (is_outside (graph, identity_of (graph, target->object)))
      ARRAY_PUSH (
          graph->differences,
          ((struct difference){ { object, target->object }, constraint }));
  return graph->differences.count > before;
}

static bool
is_within (struct points_to *graph, int constraint, int a, int b)
{
  const target_set *others = &graph->values.at[b].targets;
  FOR_EACH_IN (target, graph->values.at[a].targets)
    {
      int object = identity_of (graph, target->object);
      if (!has_object (graph, others, object)
          && !(is_outside (graph, object)
               && defer (graph, constraint, object, others)))
        return false;
    }
  return true;
}

bool
match_operands (struct points_to *graph, int constraint)
{
  const struct fact *fact = &graph->constraints.at[constraint].fact;
  return is_within (graph, constraint, fact->value, fact->other)
         && is_within (graph, constraint, fact->other, fact->value);
}
