/* Working out which variants are needed.

   The owner of a region has proved, on its own graph, that the objects of some
   nodes of a callee's summary die in its frame.  The callee's graph says which
   of its objects each node stands for, and so on down the calls.  Nothing is
   analyzed again, so the two sides cannot disagree.

   A call can be handed one region.  If a variant has a call that involves both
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
  return program->statements[graph->steps.at[instance->call].fact.id].point;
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

/* The list of variants.  */

static const struct variant *
find_in (const vec<struct variant> &list, const struct symbol *symbol,
         struct loan loan)
{
  for (const struct variant &variant : list)
    if (variant.symbol == symbol && variant.loan.nodes == loan.nodes
        && variant.loan.sized == loan.sized)
      return &variant;
  return NULL;
}

struct variants *
variants_new (const struct program *program)
{
  struct variants *variants = new struct variants;
  variants->program = program;
  variants->plans.safe_grow_cleared (program->symbols.length ());
  return variants;
}

void
variants_free (struct variants *variants)
{
  for (struct plan *plan : variants->plans)
    plan_free (plan);
  delete variants;
}

/* Add to FOUND the variants, not listed yet, that SYMBOL needs if OBJECTS are
   in a region.  Return their size, or any that exceeds ROOM.  */

static int
find_needed (const struct variants *variants, const struct symbol *symbol,
             const bool *objects, const bool *sized,
             vec<struct variant> *found, int room)
{
  int size = 0;
  FOR_EACH_IN (instance, symbol->graph->instances)
    {
      struct loan loan = loan_to (symbol->graph, instance, objects, sized);
      const struct symbol *callee
          = program_definition (variants->program, instance->symbol);
      if (size > room || !loan.nodes || find_in (variants->list, callee, loan)
          || find_in (*found, callee, loan))
        continue;
      found->safe_push ({ callee, loan, NULL });
      size += callee->size;
      bool *lent = objects_of_nodes (callee, loan.nodes);
      bool *lent_sized = objects_of_nodes (callee, loan.sized);
      size += find_needed (variants, callee, lent, lent_sized, found,
                           room - size);
      free (lent);
      free (lent_sized);
    }
  return size;
}

int
price_of_variants (const struct variants *variants,
                   const struct symbol *symbol, const vec<int> &objects,
                   int limit)
{
  auto_vec<struct variant> found;
  bool *set = object_set_new (symbol, objects);
  int size = find_needed (variants, symbol, set, NULL, &found, limit);
  free (set);
  return size;
}

void
list_variants (struct variants *variants, const struct symbol *symbol,
               const vec<int> &objects)
{
  auto_vec<struct variant> found;
  bool *set = object_set_new (symbol, objects);
  find_needed (variants, symbol, set, NULL, &found, INT_MAX);
  variants->list.safe_splice (found);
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
lay_out (const struct variants *variants, const struct variant *variant,
         struct layout *layout)
{
  const struct symbol *symbol = variant->symbol;
  bool *lent = objects_of_nodes (symbol, variant->loan.nodes);
  for (int i = 0; i < symbol->graph->objects.count; i++)
    {
      const struct object *object = &symbol->graph->objects.at[i];
      layout->homes.safe_push (lent[i] ? IN_LENT_REGION : ON_HEAP);
      layout->sized.safe_push ((object->marks & MARK_RESIZED)
                               || has_node (variant->loan.sized, object));
    }
  auto_vec<int> lent_touches;
  find_touches (variants->program, symbol, lent, &lent_touches);
  free (lent);
  if (const struct plan *plan = variants->plans[symbol->index])
    for (unsigned i = 0; i < plan->storage.length (); i++)
      {
        const struct storage *storage = &plan->storage[i];
        layout->dropped.safe_push (storage->kind == STORAGE_REGION
                                   && shares_a_call (variants->program, symbol,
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
loan_in_layout (const struct variants *variants, const struct symbol *symbol,
                const struct instance *instance, const struct layout *layout,
                int *home)
{
  *home = ON_HEAP;
  FOR_EACH_IN (fact, instance->summary->list)
    if (*home == ON_HEAP && defines_lendable_node (fact))
      *home = region_of_value (variants->plans[symbol->index], symbol->graph,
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

const struct variant *
variant_for (const struct variants *variants, const struct symbol *symbol,
             const struct instance *instance, const struct layout *layout,
             int *home)
{
  struct loan loan = loan_in_layout (variants, symbol, instance, layout, home);
  return loan.nodes ? find_in (
             variants->list,
             program_definition (variants->program, instance->symbol), loan)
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
list_callees_of (struct variants *variants, struct variant caller)
{
  struct layout layout;
  lay_out (variants, &caller, &layout);
  FOR_EACH_IN (instance, caller.symbol->graph->instances)
    {
      int home;
      struct loan loan
          = loan_in_layout (variants, caller.symbol, instance, &layout, &home);
      const struct symbol *callee
          = program_definition (variants->program, instance->symbol);
      if (loan.nodes && !find_in (variants->list, callee, loan))
        variants->list.safe_push ({ callee, loan, NULL });
    }
}

void
create_variants (struct variants *variants)
{
  for (const struct plan *plan : variants->plans)
    if (plan)
      list_callees_of (variants, { plan->symbol, {}, plan->symbol->node });
  for (unsigned i = 0; i < variants->list.length (); i++)
    list_callees_of (variants, variants->list[i]);
  for (struct variant &variant : variants->list)
    variant.node = copy_function (variant.symbol->node);
}
