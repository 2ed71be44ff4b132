/* Uniqueness of growing arrays.

       auto b = a;
       b ~= 7;      // In place or not?
       b[0] = 1;    // a[0] tells.

   druntime grows an array in place while its block has room, and a region has
   other ideas of room.  No one can tell the two apart if, whenever the array
   grows, the slice being lengthened is the only live way to it.  That slice
   must be in a local variable, which stands for one location where a heap
   object may stand for many.

   An array that moves is scanned if its old block was.  druntime cannot ask
   that of a region, and goes by the type of the elements.  So a block that was
   made for pointers must not grow as plain data.  */

#include "escape/query/uniqueness.h"

#include "escape/query/liveness.h"
#include "escape/solve/graph.h"

/* The cell that holds the pointer of the slice at the address SLICE, if that
   is surely one place in one variable.  */

static const struct cell *
cell_of_slice (const struct symbol *symbol, int slice)
{
  const struct points_to *graph = symbol->graph;
  const target_set *targets = &graph->values.at[slice].targets;
  if (targets->count != 1 || targets->at[0].at.stride != FIELD_PERIOD)
    return NULL;
  field_set pointer
      = fields_of (targets->at[0].at.offset + WORD_BYTES, WORD_BYTES);
  for (struct local_variable variable : symbol->translation->variables)
    if (graph_object_of (graph, variable.value) == targets->at[0].object
        && IN_RANGE (size_of_type (TREE_TYPE (variable.decl)), 0,
                     FIELD_PERIOD))
      FOR_EACH_IN (cell, graph->objects.at[targets->at[0].object].cells)
        if (cell->fields == pointer)
          return cell;
  return NULL;
}

/* Whether the caller or a callback can get at one of CONTAINERS before the
   function returns.  */

static bool
is_shared (const struct symbol *symbol, const bool *containers)
{
  const struct points_to *graph = symbol->graph;
  for (int i = 0; i < graph->objects.count; i++)
    {
      const struct object *object = &graph->objects.at[i];
      if (containers[i] && object->kind == OBJECT_OUTSIDE
          && (object->id != VALUE_RESULT_SLOT
              || symbol->translation->names_result))
        return true;
    }
  FOR_EACH_IN (constraint, graph->pending)
    {
      const struct fact *call = &graph->constraints.at[*constraint].fact;
      for (int i = 0; i < call->input_count; i++)
        if (value_meets (graph, graph->inputs.at[call->first_input + i],
                         containers))
          return true;
    }
  return false;
}

static bool
is_unique (const struct symbol *symbol, const struct liveness *liveness,
           struct growth growth, const vec<int> &arrays)
{
  const struct cell *cell = cell_of_slice (symbol, growth.slice);
  if (!cell)
    return false;
  bool *containers = graph_containers (symbol->graph, arrays.address (),
                                       arrays.length (), NULL);
  bool shared = is_shared (symbol, containers);
  /* Its own elements may lead back into it.  */
  for (int array : arrays)
    FOR_EACH_IN (elements, symbol->graph->objects.at[array].cells)
      shared |= targets_meet (&elements->targets, containers);
  free (containers);
  if (shared)
    return false;
  sbitmap live = live_points (liveness, arrays, cell);
  bool unique = !bitmap_bit_p (live, growth.point);
  sbitmap_free (live);
  return unique;
}

static void
find_arrays (const struct points_to *graph, struct growth growth,
             vec<int> *arrays)
{
  FOR_EACH_IN (target, graph->values.at[growth.block].targets)
    {
      const struct object *object = &graph->objects.at[target->object];
      if (object->kind == OBJECT_FRESH && !object->escaped
          && !(object->marks & MARK_FIXED))
        arrays->safe_push (target->object);
    }
}

static void
refuse_if_scanned (struct object *array)
{
  if ((array->marks & (MARK_SCANNED | MARK_HEAP_ONLY)) != MARK_SCANNED)
    return;
  array->marks |= MARK_HEAP_ONLY;
  array->heap_only_hop.reason = REASON_PLAIN_GROWTH;
}

void
check_growths (struct symbol *symbol)
{
  if (!symbol->translation || symbol->translation->growths.is_empty ())
    return;
  struct points_to *graph = symbol->graph;
  push_cfun (DECL_STRUCT_FUNCTION (symbol->node->decl));
  struct points *points = points_new ();
  struct liveness *liveness = liveness_new (symbol, points);
  auto_vec<int> all;
  for (struct growth growth : symbol->translation->growths)
    {
      auto_vec<int> arrays;
      find_arrays (graph, growth, &arrays);
      if (!arrays.is_empty () && !is_unique (symbol, liveness, growth, arrays))
        for (int array : arrays)
          graph->objects.at[array].marks |= MARK_HEAP_ONLY;
      if (!growth.is_scanned)
        for (int array : arrays)
          refuse_if_scanned (&graph->objects.at[array]);
      all.safe_splice (arrays);
    }
  for (int array : all)
    graph->objects.at[array].marks &= ~MARK_GROWN;
  liveness_free (liveness);
  points_free (points);
  pop_cfun ();
}

void
presume_unique_growths (struct symbol *symbol)
{
  FOR_EACH_IN (object, symbol->graph->objects)
    if (object->kind == OBJECT_FRESH)
      object->marks &= ~MARK_GROWN;
}

bool
may_move_array (const struct symbol *symbol, struct growth growth)
{
  FOR_EACH_IN (target, symbol->graph->values.at[growth.block].targets)
    {
      const struct object *array = &symbol->graph->objects.at[target->object];
      if (array->kind == OBJECT_SYMBOL
              ? array->id != TEXT_SYMBOL
              : array->kind != OBJECT_FRESH || array->escaped
                    || (array->marks & (MARK_FIXED | MARK_HEAP_ONLY)))
        return false;
    }
  return true;
}
