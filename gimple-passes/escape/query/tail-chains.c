/* Following tail calls from function to function.  */

#include "escape/query/tail-chains.h"

/* How many functions a chain of tail calls is followed through.  */
#define MAX_CALLS_FOLLOWED 100

struct chain
{
  const struct program *program;
  auto_vec<const struct symbol *> functions; /* The tail calls so far.  */
  int fuel;
};

/* Add to TARGETS all that the call STATEMENT may reach, according to GRAPH.
   Add none if GRAPH does not know them all.  */

static void
find_targets (const struct points_to *graph, int statement, vec<int> *targets)
{
  if (!graph || graph->gave_up)
    return;
  FOR_EACH_IN (constraint, graph->constraints)
    if (constraint->fact.kind == FACT_CALL && constraint->fact.id == statement
        && (constraint->opened || constraint->outside != NO_INDEX))
      return;
  FOR_EACH_IN (instance, graph->instances)
    if (graph->constraints.at[instance->call].fact.id == statement)
      targets->safe_push (instance->symbol);
}

static bool follow_tail_call (struct chain *chain, struct tail_call tail_call);

static bool
follow_function (struct chain *chain, int index)
{
  const struct symbol *callee = program_definition (chain->program, index);
  if (!callee->summary
      || chain->program->symbols[index]->binding == BINDING_UNKNOWN
      || chain->functions.contains (callee) || chain->fuel-- <= 0)
    return true;
  chain->functions.safe_push (callee);
  for (struct tail_call tail_call : callee->tail_calls)
    if (follow_tail_call (chain, tail_call))
      return true;
  chain->functions.pop ();
  return false;
}

/* A tail call through a pointer has the targets that the nearest function on
   the chain to know them all has found.  */

static bool
follow_tail_call (struct chain *chain, struct tail_call tail_call)
{
  if (tail_call.symbol != NO_INDEX)
    return follow_function (chain, tail_call.symbol);
  auto_vec<int> targets;
  for (int i = chain->functions.length () - 1; i >= 0 && targets.is_empty ();
       i--)
    find_targets (chain->functions[i]->graph, tail_call.statement, &targets);
  for (int target : targets)
    if (follow_function (chain, target))
      return true;
  return targets.is_empty ();
}

bool
may_start_endless_chain (const struct program *program,
                         const struct symbol *caller,
                         struct tail_call tail_call)
{
  struct chain chain;
  chain.program = program;
  chain.fuel = MAX_CALLS_FOLLOWED;
  chain.functions.safe_push (caller);
  return follow_tail_call (&chain, tail_call);
}
