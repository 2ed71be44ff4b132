/* Reading the cells and the stores of a graph.  */

#include "escape/query/query.h"
#include "escape/solve/graph.h"

#define MAX_COPIES 16

bool
may_hold_pointer (const struct symbol *symbol, int object)
{
  const struct points_to *graph = symbol->graph;
  FOR_EACH_IN (cell, graph->objects.at[object].cells)
    FOR_EACH_IN (target, cell->targets)
      if (graph->objects.at[target->object].kind != OBJECT_SYMBOL)
        return true;
  return false;
}

bool
find_contents (const struct symbol *symbol, int object, vec<int> *contents)
{
  const struct points_to *graph = symbol->graph;
  FOR_EACH_IN (cell, graph->objects.at[object].cells)
    FOR_EACH_IN (target, cell->targets)
      if (target->object != UNKNOWN_OBJECT
          && graph->objects.at[target->object].kind != OBJECT_SYMBOL)
        contents->safe_push (target->object);
  return !(graph->objects.at[object].marks & MARK_POINTS_OUT);
}

bool
is_reached_from_variable (const struct symbol *symbol, const vec<int> &objects)
{
  const struct points_to *graph = symbol->graph;
  bool *containers
      = graph_containers (graph, objects.address (), objects.length (), NULL),
      is_reached = false;
  for (int i = 0; i < graph->objects.count; i++)
    is_reached |= containers[i] && (graph->objects.at[i].marks & MARK_FIXED);
  free (containers);
  return is_reached;
}

void
find_reached (const struct symbol *symbol, const_bitmap objects,
              bitmap reached)
{
  auto_vec<int> work;
  unsigned object;
  bitmap_iterator i;
  EXECUTE_IF_SET_IN_BITMAP (objects, 0, object, i)
    work.safe_push (object);
  while (!work.is_empty ())
    {
      const struct object *container = &symbol->graph->objects.at[work.pop ()];
      FOR_EACH_IN (cell, container->cells)
        FOR_EACH_IN (target, cell->targets)
          if (bitmap_set_bit (reached, target->object))
            work.safe_push (target->object);
    }
}

/* A summary does not tell an unknown pointer from plain data.  */

void
find_stored_pointers (const struct symbol *symbol, const vec<int> &objects,
                      bitmap stored)
{
  const struct points_to *graph = symbol->graph;
  auto_bitmap containers;
  for (int object : objects)
    bitmap_set_bit (containers, object);
  FOR_EACH_IN (store, graph->constraints)
    if (store->fact.kind == FACT_STORE
        && (store->fact.value != VALUE_UNKNOWN || store->instance != NO_INDEX)
        && may_point_into (symbol, store->fact.other, containers))
      FOR_EACH_IN (target, graph->values.at[store->fact.value].targets)
        if (graph->objects.at[target->object].kind != OBJECT_SYMBOL)
          bitmap_set_bit (stored, target->object);
}

/* Latest objects.  */

#define MANY_DEFINITIONS (-2)

static bool
defines_value (const struct constraint *constraint)
{
  enum fact_kind kind = constraint->fact.kind;
  return kind == FACT_OBJECT || kind == FACT_SYMBOL || kind == FACT_COPY
         || kind == FACT_LOAD
         || (kind == FACT_CALL
             && (constraint->opened || constraint->outside != NO_INDEX));
}

/* Set DEFINITIONS, by value, to the one constraint that defines it, to
   NO_INDEX or to MANY_DEFINITIONS.  */

static void
find_definitions (const struct symbol *symbol, vec<int> *definitions)
{
  const struct points_to *graph = symbol->graph;
  definitions->safe_grow (graph->values.count);
  for (int &definition : *definitions)
    definition = NO_INDEX;
  for (int i = 0; i < graph->constraints.count; i++)
    if (defines_value (&graph->constraints.at[i]))
      {
        int *definition = &(*definitions)[graph->constraints.at[i].fact.value];
        *definition = *definition == NO_INDEX ? i : MANY_DEFINITIONS;
      }
  /* Even a PHI of one pointer and null can carry an older object.  */
  unsigned version;
  tree name;
  FOR_EACH_SSA_NAME (version, name, cfun)
    if (SSA_NAME_DEF_STMT (name) && is_a<gphi *> (SSA_NAME_DEF_STMT (name)))
      (*definitions)[value_of_pointer (symbol, name)] = MANY_DEFINITIONS;
}

/* The object whose latest instance VALUE surely points to, or NO_INDEX.  It
   does if a chain of single DEFINITIONS leads back to the allocation.  */

static int
latest_object (const struct points_to *graph, const vec<int> &definitions,
               int value)
{
  for (int copies = 0; copies < MAX_COPIES && definitions[value] >= 0;
       copies++)
    {
      const struct fact *fact
          = &graph->constraints.at[definitions[value]].fact;
      if (fact->kind != FACT_COPY)
        return fact->kind == FACT_OBJECT ? graph_object_of (graph, value)
                                         : NO_INDEX;
      value = fact->other;
    }
  return NO_INDEX;
}

void
find_inner_stores (const struct symbol *symbol, const_bitmap objects,
                   vec<struct inner_store> *stores)
{
  const struct points_to *graph = symbol->graph;
  auto_vec<int> definitions;
  find_definitions (symbol, &definitions);
  FOR_EACH_IN (store, graph->constraints)
    if ((store->fact.kind == FACT_STORE || store->fact.kind == FACT_DIFFERENCE)
        && may_point_into (symbol, store->fact.value, objects)
        && may_point_into (symbol, store->fact.other, objects))
      stores->safe_push (
          { latest_object (graph, definitions, store->fact.value),
            latest_object (graph, definitions, store->fact.other) });
}
