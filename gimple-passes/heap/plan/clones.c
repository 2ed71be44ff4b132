/* Working out which clones are needed.

   The owner of a region has proved, on its own graph, that the objects of some
   nodes of a callee's summary die in its frame.  The callee's graph says which
   of its objects each node stands for, and so on down the calls.  Nothing is
   analyzed again, so the two sides cannot disagree.

   A call can be handed one region.  If a clone has a call that involves both
   the lent region and its own, it puts the objects of its own in the lent one,
   which outlives them.  */

#include "heap/plan/clones.h"

#include "heap/rewrite/binding.h"
#include "heap/rewrite/region.h"
#include "ir/bodies.h"

#include "tree-inline.h"
#include "varasm.h"

/* Loans.  */

bool *
object_set_new (const struct symbol *symbol, const vec<int> &objects)
{
  bool *set = XCNEWVEC (bool, symbol->graph->objects.count);
  for (int object : objects)
    set[object] = true;
  return set;
}

int
instance_point (const struct program *program, const struct points_to *graph,
                const struct instance *instance)
{
  return program->statements[graph->constraints.at[instance->call].fact.id]
      .point;
}

/* Whether FACT of a summary defines a node that a loan can name.  */

static bool
defines_lendable_node (const struct fact *fact)
{
  return fact->kind == FACT_OBJECT
         || (fact->kind == FACT_MARK && (fact->marks & MARKS_RELEASED));
}

/* The loan to INSTANCE of GRAPH, if OBJECTS are in the region and those set in
   SIZED, which may be null, record their size.  */

static struct loan
loan_to (const struct points_to *graph, const struct instance *instance,
         const bool *objects, const bool *sized)
{
  struct loan loan = {};
  if (instance->sealed)
    return loan;
  FOR_EACH_IN (fact, instance->summary->list)
    {
      int value = instance_value (instance, fact->value);
      if (!defines_lendable_node (fact)
          || !value_meets (graph, value, objects))
        continue;
      loan.nodes |= (node_set)1 << fact->value;
      if (fact->kind != FACT_OBJECT)
        continue;
      int object = graph_object_of (graph, value);
      if ((graph->objects.at[object].marks & MARK_RESIZED)
          || (sized && sized[object]))
        loan.sized |= (node_set)1 << fact->value;
    }
  return loan;
}

static bool
has_node (node_set nodes, const struct object *object)
{
  return object->node != NO_INDEX && (nodes >> object->node & 1)
         && !object->escaped && !(object->marks & MARK_FIXED);
}

/* Return the set of SYMBOL's objects that NODES stand for.  */

static bool *
objects_of_nodes (const struct symbol *symbol, node_set nodes)
{
  bool *set = object_set_new (symbol, vNULL);
  for (int i = 0; i < symbol->graph->objects.count; i++)
    set[i] = has_node (nodes, &symbol->graph->objects.at[i]);
  return set;
}

void
find_touches (const struct program *program, const struct symbol *symbol,
              const bool *objects, vec<int> *points)
{
  const struct points_to *graph = symbol->graph;
  for (struct block_use release : symbol->translation->releases)
    if (value_meets (graph, release.value, objects))
      points->safe_push (release.point);
  FOR_EACH_IN (instance, graph->instances)
    if (loan_to (graph, instance, objects, NULL).nodes)
      points->safe_push (instance_point (program, graph, instance));
}

bool
involves_callees (const struct symbol *symbol, const vec<int> &objects)
{
  bool *set = object_set_new (symbol, objects);
  bool involves = false;
  FOR_EACH_IN (instance, symbol->graph->instances)
    involves |= loan_to (symbol->graph, instance, set, NULL).nodes != 0;
  free (set);
  return involves;
}

/* The list of clones.  */

static const struct clone *
find_in (const vec<struct clone> &list, const struct symbol *symbol,
         struct loan loan)
{
  for (const struct clone &clone : list)
    if (clone.symbol == symbol && clone.loan.nodes == loan.nodes
        && clone.loan.sized == loan.sized)
      return &clone;
  return NULL;
}

struct clones *
clones_new (const struct program *program)
{
  struct clones *clones = new struct clones;
  clones->program = program;
  clones->plans.safe_grow_cleared (program->symbols.length ());
  return clones;
}

void
clones_free (struct clones *clones)
{
  for (struct plan *plan : clones->plans)
    plan_free (plan);
  delete clones;
}

/* Add to FOUND the clones, not listed yet, that SYMBOL needs if OBJECTS are
   in a region.  Return their size, or any that exceeds ROOM.  */

static int
find_needed (const struct clones *clones, const struct symbol *symbol,
             const bool *objects, const bool *sized, vec<struct clone> *found,
             int room)
{
  int size = 0;
  FOR_EACH_IN (instance, symbol->graph->instances)
    {
      struct loan loan = loan_to (symbol->graph, instance, objects, sized);
      const struct symbol *callee
          = program_definition (clones->program, instance->symbol);
      if (size > room || !loan.nodes || find_in (clones->list, callee, loan)
          || find_in (*found, callee, loan))
        continue;
      found->safe_push ({ callee, loan, NULL });
      size += callee->size;
      bool *lent = objects_of_nodes (callee, loan.nodes);
      bool *lent_sized = objects_of_nodes (callee, loan.sized);
      size += find_needed (clones, callee, lent, lent_sized, found,
                           room - size);
      free (lent);
      free (lent_sized);
    }
  return size;
}

int
price_of_clones (const struct clones *clones, const struct symbol *symbol,
                 const vec<int> &objects, int limit)
{
  auto_vec<struct clone> found;
  bool *set = object_set_new (symbol, objects);
  int size = find_needed (clones, symbol, set, NULL, &found, limit);
  free (set);
  return size;
}

void
list_clones (struct clones *clones, const struct symbol *symbol,
             const vec<int> &objects)
{
  auto_vec<struct clone> found;
  bool *set = object_set_new (symbol, objects);
  find_needed (clones, symbol, set, NULL, &found, INT_MAX);
  clones->list.safe_splice (found);
  free (set);
}

/* Layouts.  */

static bool
shares_a_call (const struct program *program, const struct symbol *symbol,
               const vec<int> &objects, const vec<int> &lent_touches)
{
  auto_vec<int> touches;
  bool *set = object_set_new (symbol, objects);
  find_touches (program, symbol, set, &touches);
  free (set);
  for (int point : touches)
    if (lent_touches.contains (point))
      return true;
  return false;
}

void
lay_out (const struct clones *clones, const struct clone *clone,
         struct layout *layout)
{
  const struct symbol *symbol = clone->symbol;
  bool *lent = objects_of_nodes (symbol, clone->loan.nodes);
  for (int i = 0; i < symbol->graph->objects.count; i++)
    {
      const struct object *object = &symbol->graph->objects.at[i];
      layout->homes.safe_push (lent[i] ? IN_LENT_REGION : ON_HEAP);
      layout->sized.safe_push ((object->marks & MARK_RESIZED)
                               || has_node (clone->loan.sized, object));
    }
  auto_vec<int> lent_touches;
  find_touches (clones->program, symbol, lent, &lent_touches);
  free (lent);
  if (const struct plan *plan = clones->plans[symbol->index])
    for (unsigned i = 0; i < plan->storage.length (); i++)
      {
        const struct storage *storage = &plan->storage[i];
        layout->dropped.safe_push (storage->kind == STORAGE_REGION
                                   && shares_a_call (clones->program, symbol,
                                                     storage->objects,
                                                     lent_touches));
        for (int object : storage->objects)
          layout->homes[object] = layout->dropped[i] ? IN_LENT_REGION : i;
      }
}

int
region_of_value (const struct plan *plan, const struct points_to *graph,
                 const struct layout *layout, int value)
{
  FOR_EACH_IN (target, graph->values.at[value].targets)
    {
      int home = layout->homes[target->object];
      if (home == IN_LENT_REGION
          || (home != ON_HEAP && plan->storage[home].kind == STORAGE_REGION))
        return home;
    }
  return ON_HEAP;
}

/* The loan to INSTANCE under LAYOUT, of the region that goes in *HOME.  */

static struct loan
loan_in_layout (const struct clones *clones, const struct symbol *symbol,
                const struct instance *instance, const struct layout *layout,
                int *home)
{
  *home = ON_HEAP;
  FOR_EACH_IN (fact, instance->summary->list)
    if (*home == ON_HEAP && defines_lendable_node (fact))
      *home = region_of_value (clones->plans[symbol->index], symbol->graph,
                               layout, instance_value (instance, fact->value));
  if (*home == ON_HEAP)
    return {};
  bool *objects = object_set_new (symbol, vNULL);
  for (unsigned i = 0; i < layout->homes.length (); i++)
    objects[i] = layout->homes[i] == *home;
  struct loan loan
      = loan_to (symbol->graph, instance, objects, layout->sized.address ());
  free (objects);
  return loan;
}

const struct clone *
clone_for (const struct clones *clones, const struct symbol *symbol,
           const struct instance *instance, const struct layout *layout,
           int *home)
{
  struct loan loan = loan_in_layout (clones, symbol, instance, layout, home);
  return loan.nodes
             ? find_in (clones->list,
                        program_definition (clones->program, instance->symbol),
                        loan)
             : NULL;
}

/* Copying.  */

/* Copy the function NODE.  The region comes in as the static chain, which
   leaves the arguments where they are, variadic ones included.  */

static cgraph_node *
copy_function (cgraph_node *node)
{
  /* The copy is outside the group, but needs what is private to it.  */
  if (uses_comdat_local (node))
    leave_comdat_group (node);
  cgraph_node *copy = node->create_version_clone_with_body (
      vNULL, NULL, NULL, NULL, NULL, "memopt");
  tree decl = copy->decl;
  DECL_IS_MALLOC (decl) = DECL_PURE_P (decl) = TREE_READONLY (decl) = false;
  DECL_LOOPING_CONST_OR_PURE_P (decl) = false;
  DECL_STATIC_CHAIN (decl) = true;
  DECL_PRESERVE_P (decl) = false;
  if (!flag_ltrans && (DECL_WEAK (node->decl) || node->get_comdat_group ()))
    resolve_unique_section (decl, 0, true);
  set_decl_built_in_function (decl, NOT_BUILT_IN, 0);
  tree chain
      = build_decl (DECL_SOURCE_LOCATION (decl), PARM_DECL,
                    get_identifier ("memopt.region"), region_pointer_type ());
  DECL_ARG_TYPE (chain) = TREE_TYPE (chain);
  DECL_CONTEXT (chain) = decl;
  DECL_ARTIFICIAL (chain) = DECL_IGNORED_P (chain) = true;
  TREE_USED (chain) = TREE_READONLY (chain) = true;
  DECL_STRUCT_FUNCTION (decl)->static_chain_decl = chain;
  return copy;
}

static void
list_callees_of (struct clones *clones, struct clone caller)
{
  struct layout layout;
  lay_out (clones, &caller, &layout);
  FOR_EACH_IN (instance, caller.symbol->graph->instances)
    {
      int home;
      struct loan loan
          = loan_in_layout (clones, caller.symbol, instance, &layout, &home);
      const struct symbol *callee
          = program_definition (clones->program, instance->symbol);
      if (loan.nodes && !find_in (clones->list, callee, loan))
        clones->list.safe_push ({ callee, loan, NULL });
    }
}

void
create_clones (struct clones *clones)
{
  for (const struct plan *plan : clones->plans)
    if (plan)
      list_callees_of (clones, { plan->symbol, {}, plan->symbol->node });
  for (unsigned i = 0; i < clones->list.length (); i++)
    list_callees_of (clones, clones->list[i]);
  for (struct clone &clone : clones->list)
    clone.node = copy_function (clone.symbol->node);
}
