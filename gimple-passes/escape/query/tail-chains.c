/* Following jumps from function to function.  */

#include "escape/query/tail-chains.h"

/* How many functions a chain of jumps is followed through.  */
#define MAX_JUMPS_FOLLOWED 100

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
