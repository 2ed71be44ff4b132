/* The order of the analysis, and the iteration over cycles.

   A summary starts out empty, and is replaced whenever a new solution of its
   function gives one that it does not cover.  Once nothing changes, every
   summary covers its body given the others, which by induction on the depth of
   calls makes all of them true.  A function whose summary will not settle is
   assumed to do the worst, which cannot change again; so the iteration
   ends.  */

#include "escape/translate/program.h"

#include "escape/solve/summary.h"
#include "escape/translate/symbols.h"

#include "graphds.h"

/* How deep a summary looks into the caller's memory, by how often it has
   changed. Many changes suggest a walk along a list or a graph.  */
static const int depths[]
    = { 6, 6, 6, 3, 3, 3, 2, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0 };

/* Merging objects is not monotonic, so a summary can swing between two forms.
   After this many changes it keeps what the last one said.  */
#define EARLY_CHANGES 4

static struct symbol *
add_symbol (struct program *program, tree decl)
{
  struct symbol *symbol = XCNEW (struct symbol);
  symbol->decl = decl;
  symbol->index = symbol->definition = program->symbols.length ();
  program->symbols.safe_push (symbol);
  return symbol;
}

struct program *
program_new (void (*load) (struct program *, struct symbol *))
{
  struct program *program = new struct program ();
  program->load = load;
  add_symbol (program, NULL_TREE);
  program->gathered = TEXT_SYMBOL + 1;
  return program;
}

static void
translation_free (struct translation *translation)
{
  if (!translation)
    return;
  translation->name_values.release ();
  translation->variables.release ();
  translation->sites.release ();
  translation->releases.release ();
  translation->clobbers.release ();
  translation->rows.release ();
  translation->growths.release ();
  free (translation);
}

void
forget_body (struct symbol *symbol)
{
  translation_free (symbol->translation);
  graph_free (symbol->graph);
  facts_free (symbol->body);
  symbol->tail_calls.release ();
  symbol->translation = NULL;
  symbol->graph = NULL;
  symbol->body = NULL;
}

void
program_free (struct program *program)
{
  for (struct symbol *symbol : program->symbols)
    {
      forget_body (symbol);
      facts_free (symbol->summary);
      symbol->dependents.release ();
      free (symbol->contents.at);
      free (symbol);
    }
  delete program;
}

int
program_symbol (struct program *program, tree decl)
{
  if (const int *known = program->symbol_of_decl.get (decl))
    return *known;
  int index = add_symbol (program, decl)->index;
  program->symbol_of_decl.put (decl, index);
  return index;
}

void
program_add_root (struct program *program, tree function)
{
  int index = program_symbol (program, function);
  program->symbols[index]->is_root = true;
}

struct symbol *
program_definition (const struct program *program, int index)
{
  return program->symbols[program->symbols[index]->definition];
}

int
rows_at (const struct symbol *symbol, int point)
{
  for (struct block_use rows : symbol->translation->rows)
    if (rows.point == point)
      return graph_object_of (symbol->graph, rows.value);
  return NO_INDEX;
}

int
program_add_site (struct program *program, struct site site)
{
  program->sites.safe_push (site);
  return program->sites.length () - 1;
}

int
program_add_statement (struct program *program, struct statement statement)
{
  program->statements.safe_push (statement);
  return program->statements.length () - 1;
}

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
  if (program->about_locals && symbol->binding != BINDING_LOCAL)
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

/* Return the graph of which symbols from FIRST on mention which, by their
   indices less FIRST.  A call, direct or not, can only be to a function that
   the caller mentions through some path.  */

static struct graph *
mention_graph (const struct program *program, int first)
{
  struct graph *mentions = new_graph (program->symbols.length () - first);
  for (int from = 0; from < mentions->n_vertices; from++)
    {
      const struct symbol *symbol = program->symbols[first + from];
      auto_vec<int, 16> mentioned;
      mentioned.quick_push (symbol->definition);
      FOR_EACH_IN (field, symbol->contents)
        mentioned.safe_push (field->symbol);
      if (const struct facts *facts
          = symbol->body ? symbol->body : symbol->summary)
        FOR_EACH_IN (fact, facts->list)
          if (fact->kind == FACT_SYMBOL)
            mentioned.safe_push (fact->id);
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
      *why_not
          = query->program->about_locals && symbol->binding == BINDING_LOCAL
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

static struct points_to *
solve_for (struct query query, const struct facts *facts)
{
  const struct oracle oracle
      = { summary_for_solver, contents_for_solver, &query };
  return solve (facts, &oracle);
}

struct points_to *
program_solve_facts (const struct program *program, const struct facts *facts)
{
  return solve_for ({ program, NULL }, facts);
}

static void
update_summary (struct program *program, struct symbol *symbol)
{
  symbol->stale = false;
  graph_free (symbol->graph);
  symbol->graph = solve_for ({ program, symbol }, symbol->body);
  if (program->refine && !symbol->graph->gave_up)
    program->refine (symbol);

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
      if (dump_file)
        fprintf (dump_file, "%s: summary %d has %d facts, from %d steps\n",
                 linker_name (symbol->decl), symbol->changes,
                 symbol->summary->list.count,
                 symbol->graph->constraints.count);
      while (!symbol->dependents.is_empty ())
        program->symbols[symbol->dependents.pop ()]->stale = true;
    }
  facts_free (summary);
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
program_gather (struct program *program)
{
  for (; program->gathered < program->symbols.length (); program->gathered++)
    gather (program, program->symbols[program->gathered]);
}

void
program_summarize (struct program *program, struct symbol *symbol)
{
  start_summary (symbol);
  while (symbol->stale)
    update_summary (program, symbol);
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
