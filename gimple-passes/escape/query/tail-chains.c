/* Following tail calls from function to function.  */

#include "escape/query/tail-chains.h"

/* How many functions a chain of tail calls is followed through.  */
#define MAX_CALLS_FOLLOWED 100

struct tail_chain
{
  const struct program *program;
  auto_vec<const struct symbol *> functions; /* The tail calls so far.  */
  int fuel;
};

/* Add to TARGETS all that the call STATEMENT may reach, according to OUTLINE.
   Add none if that does not know them all.  */

static void
find_targets (const struct outline *outline, int statement, vec<int> *targets)
{
  if (!outline)
    return;
  FOR_EACH_IN (target, outline->targets)
    if (target->statement == statement
        && (target->is_opened || target->is_deferred))
      return;
  FOR_EACH_IN (call, outline->calls)
    if (call->statement == statement)
      targets->safe_push (call->symbol);
}

static bool follow_tail_call (struct tail_chain *chain,
                              struct tail_call tail_call);

static bool
follow_function (struct tail_chain *chain, int index)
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
follow_tail_call (struct tail_chain *chain, struct tail_call tail_call)
{
  if (tail_call.symbol != NO_INDEX)
    return follow_function (chain, tail_call.symbol);
  auto_vec<int> targets;
  for (int i = chain->functions.length () - 1; i >= 0 && targets.is_empty ();
       i--)
    find_targets (chain->functions[i]->outline, tail_call.statement, &targets);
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
  struct tail_chain chain;
  chain.program = program;
  chain.fuel = MAX_CALLS_FOLLOWED;
  chain.functions.safe_push (caller);
  return follow_tail_call (&chain, tail_call);
}
