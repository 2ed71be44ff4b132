/* Whether two pointers are surely into one object.  It is not enough that
   they may be into the same two: one could be into each.  Escaped objects and
   symbols are nobody's to move, so they all count as one.  */

#include "escape/solve/differences.h"

static int
identity_of (const struct points_to *graph, int index)
{
  const struct object *object = &graph->objects.at[index];
  return object->escaped || object->kind == OBJECT_SYMBOL ? UNKNOWN_OBJECT
                                                          : index;
}

/* Return whether A and B are one object, or only the caller can tell.  An
   outside object may stand for several of the caller's, unless it is an input.
 */

static bool
match_objects (struct points_to *graph, int constraint, int a, int b)
{
  if (graph->objects.at[a].kind != OBJECT_OUTSIDE
      || graph->objects.at[b].kind != OBJECT_OUTSIDE)
    return a == b;
  if (a != b || graph->objects.at[a].id == NO_INDEX)
    ARRAY_PUSH (graph->differences,
                ((struct difference){ { a, b }, constraint }));
  return true;
}

bool
match_operands (struct points_to *graph, int constraint)
{
  const struct fact *fact = &graph->constraints.at[constraint].fact;
  const target_set *left = &graph->values.at[fact->value].targets,
                   *right = &graph->values.at[fact->other].targets;
  FOR_EACH_IN (a, *left)
    FOR_EACH_IN (b, *right)
      if (!match_objects (graph, constraint, identity_of (graph, a->object),
                          identity_of (graph, b->object)))
        return false;
  return !left->count == !right->count;
}
