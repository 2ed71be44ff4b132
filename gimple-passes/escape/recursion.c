/* Cycles of calls, and cycles of jumps.  */

#include "escape/recursion.h"

#include "graphds.h"

/* The space keeps users from writing it.  */
#define RECURSIVE_ATTRIBUTE "memopt recursive"

/* How many functions a chain of jumps is followed through.  */
#define MAX_JUMPS_FOLLOWED 100

static void
add_call (struct graph *calls, cgraph_node *caller, cgraph_node *callee,
          bitmap recursive)
{
  callee = callee->ultimate_alias_target ();
  add_edge (calls, caller->get_uid (), callee->get_uid ());
  if (caller == callee)
    bitmap_set_bit (recursive, caller->get_uid ());
}

/* Add the call that INSTANCE, in the graph of CALLER, has resolved.  */

static void
add_instance (const struct program *program, struct graph *calls,
              const struct symbol *caller, const struct instance *instance,
              bitmap recursive)
{
  int id = caller->graph->steps.at[instance->call].fact.id;
  int maker = program->statements[id].function;
  cgraph_node *from
      = maker == NO_INDEX ? caller->node : program->symbols[maker]->node;
  cgraph_node *to = program_definition (program, instance->symbol)->node;
  if (from && to)
    add_call (calls, from, to, recursive);
}

void
find_recursive_functions (const struct program *program, bitmap recursive)
{
  struct graph *calls = new_graph (symtab->cgraph_max_uid);
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    for (cgraph_edge *call = node->callees; call; call = call->next_callee)
      add_call (calls, node, call->callee, recursive);
  if (program)
    for (const struct symbol *symbol : program->order)
      FOR_EACH_IN (instance, symbol->graph->instances)
        add_instance (program, calls, symbol, instance, recursive);

  auto_vec<int> sizes;
  sizes.safe_grow_cleared (graphds_scc (calls, NULL));
  for (int uid = 0; uid < calls->n_vertices; uid++)
    sizes[calls->vertices[uid].component]++;
  for (int uid = 0; uid < calls->n_vertices; uid++)
    if (sizes[calls->vertices[uid].component] > 1)
      bitmap_set_bit (recursive, uid);
  free_graph (calls);
}

void
note_recursive_functions (void)
{
  auto_bitmap recursive;
  find_recursive_functions (NULL, recursive);
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (!node->inlined_to && bitmap_bit_p (recursive, node->get_uid ()))
      add_attribute (node->decl, RECURSIVE_ATTRIBUTE, NULL_TREE);
}

bool
is_known_recursive (tree function)
{
  return lookup_attribute (RECURSIVE_ATTRIBUTE, DECL_ATTRIBUTES (function));
}

struct chain
{
  const struct program *program;
  auto_vec<const struct symbol *> functions; /* The jumps so far.  */
  int fuel;
};

/* Add to TARGETS all that the call STATEMENT may reach, according to GRAPH.
   Add none if GRAPH does not know them all.  */

static void
find_targets (const struct points_to *graph, int statement, vec<int> *targets)
{
  if (!graph || graph->gave_up)
    return;
  FOR_EACH_IN (step, graph->steps)
    if (step->fact.kind == FACT_CALL && step->fact.id == statement
        && (step->opened || step->outside != NO_INDEX))
      return;
  FOR_EACH_IN (instance, graph->instances)
    if (graph->steps.at[instance->call].fact.id == statement)
      targets->safe_push (instance->symbol);
}

static bool follow_jump (struct chain *chain, struct jump jump);

static bool
follow_function (struct chain *chain, int index)
{
  const struct symbol *callee = program_definition (chain->program, index);
  if (!callee->summary || chain->program->symbols[index]->trust == TRUST_NONE
      || chain->functions.contains (callee) || chain->fuel-- <= 0)
    return true;
  chain->functions.safe_push (callee);
  for (struct jump jump : callee->jumps)
    if (follow_jump (chain, jump))
      return true;
  chain->functions.pop ();
  return false;
}

/* A jump through a pointer has the targets that the nearest function on the
   chain to know them all has found.  */

static bool
follow_jump (struct chain *chain, struct jump jump)
{
  if (jump.symbol != NO_INDEX)
    return follow_function (chain, jump.symbol);
  auto_vec<int> targets;
  for (int i = chain->functions.length () - 1; i >= 0 && targets.is_empty ();
       i--)
    find_targets (chain->functions[i]->graph, jump.statement, &targets);
  for (int target : targets)
    if (follow_function (chain, target))
      return true;
  return targets.is_empty ();
}

bool
may_jump_forever (const struct program *program, const struct symbol *caller,
                  struct jump jump)
{
  struct chain chain;
  chain.program = program;
  chain.fuel = MAX_JUMPS_FOLLOWED;
  chain.functions.safe_push (caller);
  return follow_jump (&chain, jump);
}
