/* The order of the analysis, and the iteration over cycles.

   A summary starts out empty, and is replaced whenever a new solution of its
   function gives one that it does not cover.  Once nothing changes, every
   summary covers its body given the others, which by induction on the depth of
   calls makes all of them true.  A function whose summary will not settle is
   assumed to do the worst, which cannot change again; so the iteration ends.
 */

#include "escape/analysis.h"
#include "escape/solve/solver.h"
#include "escape/solve/summary.h"

#include "graphds.h"

/* How deep a summary looks into the caller's memory, by how often it has
   changed.  Many changes suggest a walk along a list or a graph.  */
static const int depths[]
    = { 6, 6, 6, 3, 3, 3, 2, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0 };

/* Merging objects is not monotonic, so a summary can swing between two forms.
   After this many changes it keeps what the last one said, and the solver
   widens the offsets that go round the cycle.  */
#define EARLY_CHANGES 4

/* Gathering.  */

static void
start_summary (struct symbol *symbol)
{
  facts_free (symbol->summary);
  symbol->summary
      = facts_new (symbol->body->parameter_count, symbol->body->shape);
  symbol->stale = true;
}

static void
gather (struct program *program, struct symbol *symbol)
{
  if (VAR_P (symbol->decl))
    {
      read_constant (program, symbol);
      return;
    }
  tree definition;
  symbol->binding = binding_of_function (symbol->decl, &definition);
  if (program->purpose == FOR_LOCALS && symbol->binding != BINDING_LOCAL)
    {
      symbol->binding = BINDING_UNKNOWN;
      definition = NULL_TREE;
    }
  if (!definition && !symbol->is_root && !symbol->body)
    return;
  if (definition && definition != symbol->decl)
    symbol->definition = program_symbol (program, definition);
  else if (program->load)
    program->load (program, symbol);
  if (symbol->body)
    start_summary (symbol);
}

void
program_gather (struct program *program)
{
  for (; program->gathered < program->symbols.length (); program->gathered++)
    gather (program, program->symbols[program->gathered]);
}

static void
add_mentioned (const struct facts *facts, vec<int> *mentioned)
{
  FOR_EACH_IN (fact, facts->list)
    if (fact->kind == FACT_SYMBOL)
      mentioned->safe_push (fact->id);
}

/* Add to MENTIONED the indices of the symbols that SYMBOL names.  */

static void
find_mentioned (const struct symbol *symbol, vec<int> *mentioned)
{
  mentioned->safe_push (symbol->definition);
  FOR_EACH_IN (field, symbol->contents)
    if (field->symbol != NO_INDEX)
      mentioned->safe_push (field->symbol);
  if (symbol->body || symbol->summary)
    add_mentioned (symbol->body ? symbol->body : symbol->summary, mentioned);
}

/* Return the graph of which symbols from FIRST on mention which, by their
   indices less FIRST.  A call, direct or not, can only be to a function that
   the caller mentions through some path.  */

static struct graph *
mention_graph (const struct program *program, int first)
{
  struct graph *mentions = new_graph (program->symbols.length () - first);
  for (int from = 0; from < mentions->n_vertices; from++)
    {
      auto_vec<int, 16> mentioned;
      find_mentioned (program->symbols[first + from], &mentioned);
      for (int to : mentioned)
        if (to >= first)
          add_edge (mentions, from, to - first);
    }
  return mentions;
}

/* Solving.  */

struct query
{
  const struct program *program;
  const struct symbol *asker;
};

static const struct facts *
summary_for_solver (void *context, int index, int statement,
                    enum reason *why_not)
{
  const struct query *query = (const struct query *)context;
  const struct symbol *symbol = query->program->symbols[index];
  struct symbol *definition = program_definition (query->program, index);
  bool can_be_bound_locally
      = query->program->statements[statement].function != NO_INDEX;
  if (!definition->summary || symbol->binding == BINDING_UNKNOWN
      || (symbol->binding == BINDING_REPLACEABLE && !can_be_bound_locally))
    {
      *why_not = query->program->purpose == FOR_LOCALS
                         && symbol->binding == BINDING_LOCAL
                     ? REASON_LATER_CALLEE
                     : reason_for_unknown_body (symbol->decl);
      return NULL;
    }
  if (query->asker
      && (definition->dependents.is_empty ()
          || definition->dependents.last () != query->asker->index))
    definition->dependents.safe_push (query->asker->index);
  return definition->summary;
}

static const constant_fields *
contents_for_solver (void *context, int index)
{
  const struct symbol *symbol
      = ((const struct query *)context)->program->symbols[index];
  return symbol->has_contents ? &symbol->contents : NULL;
}

static bool
is_unsettled (void *context, int index)
{
  const struct query *query = (const struct query *)context;
  return query->asker && query->asker->changes >= EARLY_CHANGES
         && program_definition (query->program, index)->cycle
                == query->asker->cycle
         && program_definition (query->program, index)->body;
}

static bool
is_allocator_for_solver (void *context, int index)
{
  return is_hookable (
      ((const struct query *)context)->program->symbols[index]->decl);
}

static struct points_to *
solve_for (struct query query, const struct facts *facts)
{
  const struct oracle oracle
      = { summary_for_solver, is_unsettled, contents_for_solver,
          is_allocator_for_solver, &query };
  return solve (facts, &oracle);
}

void
program_examine (const struct program *program, struct symbol *symbol)
{
  symbol->graph = solve_for ({ program, NULL }, symbol->body);
  dump_analysis (program, symbol);
}

struct facts *
summarize_facts (const struct program *program, const struct facts *facts)
{
  struct points_to *graph = solve_for ({ program, NULL }, facts);
  struct facts *summary = summarize (graph, depths[0]);
  graph_free (graph);
  return summary;
}

/* The last step of solving: whether an array may grow unnoticed depends on the
   order of statements.  */

static void
settle_growths (const struct program *program, struct symbol *symbol)
{
  auto_vec<struct array_verdict> verdicts;
  check_growths (program, symbol, &verdicts);
  for (struct array_verdict verdict : verdicts)
    {
      struct object *array = &symbol->graph->objects.at[verdict.object];
      if (verdict.reason && !(array->marks & MARK_HEAP_ONLY))
        array->heap_only_hop.reason = verdict.reason;
      array->marks = (array->marks | verdict.marks) & ~MARK_GROWN;
    }
}

static void
update_graph (const struct program *program, struct symbol *symbol)
{
  graph_free (symbol->graph);
  symbol->graph = solve_for ({ program, symbol }, symbol->body);
  if (!symbol->graph->gave_up && program->purpose == FOR_BLOCKS
      && symbol->translation)
    settle_growths (program, symbol);
  /* That stage has no body to check, and only decides which bodies a partition
     gets to see.  */
  if (program->purpose == FOR_WHOLE_PROGRAM)
    FOR_EACH_IN (object, symbol->graph->objects)
      if (object->kind == OBJECT_FRESH)
        object->marks &= ~MARK_GROWN;
}

static void
update_summary (struct program *program, struct symbol *symbol)
{
  symbol->stale = false;
  update_graph (program, symbol);
  while (symbol->changes && symbol->changes < COUNT_OF (depths)
         && depths[symbol->changes] && graph_is_tangled (symbol->graph))
    symbol->changes++;

  struct facts *summary
      = symbol->changes < COUNT_OF (depths)
            ? summarize (symbol->graph, depths[symbol->changes])
            : summarize_as_unknown (symbol->graph);
  if (!facts_cover (symbol->summary, summary))
    {
      if (symbol->changes >= EARLY_CHANGES
          && symbol->changes < COUNT_OF (depths))
        facts_absorb (summary, symbol->summary);
      std::swap (summary, symbol->summary);
      symbol->changes++;
      while (!symbol->dependents.is_empty ())
        program->symbols[symbol->dependents.pop ()]->stale = true;
    }
  facts_free (summary);
}

void
program_summarize (struct program *program, struct symbol *symbol)
{
  start_summary (symbol);
  while (symbol->stale)
    update_summary (program, symbol);
  dump_analysis (program, symbol);
}

void
program_postpone (struct program *program, struct symbol *symbol)
{
  symbol->place_in_queue = ++program->postponed;
}

static int
compare_turns (const void *a, const void *b)
{
  return (*(struct symbol *const *)a)->place_in_queue
         - (*(struct symbol *const *)b)->place_in_queue;
}

void
program_catch_up (struct program *program, const struct facts *facts)
{
  auto_vec<struct symbol *> due;
  auto_vec<int> work;
  auto_bitmap seen;
  for (add_mentioned (facts, &work); !work.is_empty ();)
    {
      struct symbol *symbol = program->symbols[work.pop ()];
      if (!bitmap_set_bit (seen, symbol->index))
        continue;
      find_mentioned (symbol, &work);
      if (symbol->place_in_queue && symbol->body)
        due.safe_push (symbol);
    }
  due.qsort (compare_turns);
  for (struct symbol *symbol : due)
    {
      program_summarize (program, symbol);
      forget_body (symbol);
    }
}

/* Whether anyone will ask about the objects of SYMBOL's graph.  */

static bool
needs_graph (const struct program *program, const struct symbol *symbol)
{
  const struct translation *translation = symbol->translation;
  return translation
         && (program->purpose == FOR_LOCALS
             || unescaping_parameters (symbol->decl)
             || !translation->sites.is_empty ()
             || !translation->releases.is_empty ()
             || outline_has_uses (symbol->outline)
             || (program->purpose == FOR_BLOCKS
                 && symbol->graph->pending.count));
}

static void
note_deferred_target (const struct program *program,
                      const struct resolved_call *call)
{
  vec<struct deferred_target> *targets
      = &program->symbols[program->statements[call->statement].function]
             ->deferred_targets;
  for (struct deferred_target known : *targets)
    if (known.symbol == call->symbol && known.statement == call->statement)
      return;
  targets->safe_push ({ call->symbol, call->statement });
}

/* Keep only what is still needed of SYMBOL, whose summary is final.  */

static void
settle (const struct program *program, struct symbol *symbol)
{
  dump_analysis (program, symbol);
  symbol->outline = outline_new (symbol->graph);
  FOR_EACH_IN (call, symbol->outline->calls)
    if (call->needs_region && program->purpose != FOR_LOCALS)
      note_deferred_target (program, call);
  if (program->purpose == FOR_BLOCKS && symbol->translation)
    {
      push_cfun (DECL_STRUCT_FUNCTION (symbol->node->decl));
      if (is_confined (symbol))
        set_note (symbol->decl, NOTE_CONFINED);
      pop_cfun ();
    }
  if (!needs_graph (program, symbol))
    forget_graph (symbol);
}

void
program_solve_once (struct program *program, struct symbol *symbol)
{
  update_graph (program, symbol);
  program->order.safe_push (symbol);
  settle (program, symbol);
}

/* Solve the cycle that starts at FIRST in PROGRAM's order, and return where
   the next one starts.  */

static unsigned
solve_cycle (struct program *program, unsigned first)
{
  const vec<struct symbol *> &order = program->order;
  unsigned end = first + 1;
  while (end < order.length () && order[end]->cycle == order[first]->cycle)
    end++;
  for (bool changed = true; changed;)
    {
      changed = false;
      for (unsigned i = first; i < end; i++)
        if (order[i]->stale)
          {
            update_summary (program, order[i]);
            changed = true;
          }
    }
  for (unsigned i = first; i < end; i++)
    settle (program, order[i]);
  return end;
}

/* Within a cycle, what was found later tends to be called by what was found
   earlier.  */

static int
compare_cycles (const void *left, const void *right)
{
  const struct symbol *a = *(struct symbol *const *)left;
  const struct symbol *b = *(struct symbol *const *)right;
  return a->cycle != b->cycle ? a->cycle - b->cycle : b->index - a->index;
}

void
program_solve (struct program *program)
{
  unsigned first_new = program->gathered, solved = program->order.length ();
  program_gather (program);

  /* GCC numbers the components callees first.  */
  struct graph *mentions = mention_graph (program, first_new);
  graphds_scc (mentions, NULL);
  for (unsigned i = first_new; i < program->symbols.length (); i++)
    if (program->symbols[i]->body)
      {
        program->symbols[i]->cycle
            = first_new + mentions->vertices[i - first_new].component;
        program->order.safe_push (program->symbols[i]);
      }
  free_graph (mentions);
  qsort (program->order.address () + solved, program->order.length () - solved,
         sizeof (struct symbol *), compare_cycles);
  while (solved < program->order.length ())
    solved = solve_cycle (program, solved);
}
