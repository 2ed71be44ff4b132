/* Summaries that outlast their pass, and questions about one frame.  */

#include "escape/locals.h"

#include "escape/shared-summaries.h"
#include "escape/translate.h"
#include "support/bodies.h"
#include "support/emitter.h"
#include "support/remarks.h"
#include "support/roots.h"

/* How many calls away from a local's function bodies are looked at.  */
#define MAX_CALL_DEPTH 6

static struct program *program;

/* The program gathers breadth first.  These are the depth that it is at, and
   the first symbol of the next.  */
static int depth, next_level;

static unsigned symbols_kept;

/* A summary from another partition says nothing of writes and comparisons.  */

static void
assume_all_access (struct facts *summary)
{
  int reached = facts_new_value (summary);
  for (int value = VALUE_RESULT_SLOT; value < reached; value++)
    facts_copy (summary, reached, value, ANY_DISPLACEMENT);
  facts_copy (summary, reached, facts_load (summary, reached, ALL_FIELDS), ANY_DISPLACEMENT);
  facts_mark (summary, reached, MARK_WRITTEN | MARK_COMPARED, NO_TRAIL);
}

static void
load_callee (struct program *, struct symbol *symbol)
{
  if (symbol->index >= next_level)
    {
      depth++;
      next_level = program->symbols.length ();
    }
  cgraph_node *node = cgraph_node::get (symbol->decl);
  if (!node || !has_body (node))
    {
      load_shared_summary (program, symbol);
      if (symbol->summary)
        assume_all_access (symbol->summary);
      return;
    }
  if (depth > MAX_CALL_DEPTH)
    return;
  materialize (node);
  if (gimple_in_ssa_p (node->get_fun ()))
    translate_function (program, symbol, node);
}

static bool
may_lead_to_local (tree argument)
{
  if (TREE_CODE (argument) == ADDR_EXPR)
    return auto_var_p (get_base_address (TREE_OPERAND (argument, 0)));
  if (TREE_CODE (argument) == SSA_NAME)
    return POINTER_TYPE_P (TREE_TYPE (argument))
           && !SSA_NAME_IS_DEFAULT_DEF (argument);
  return is_aggregate (argument);
}

static bool
may_be_given_a_local (const gcall *call)
{
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    if (may_lead_to_local (gimple_call_arg (call, i)))
      return true;
  return gimple_call_lhs (call) && is_aggregate (gimple_call_lhs (call));
}

static void
keep_symbols (void)
{
  for (; symbols_kept < program->symbols.length (); symbols_kept++)
    keep_tree (program->symbols[symbols_kept]->decl);
}

void
summarize_callees (const vec<cgraph_node *> &functions)
{
  program = program_new (load_callee);
  program->about_locals = true;
  for (const cgraph_node *function : functions)
    for (cgraph_edge *call = function->callees; call; call = call->next_callee)
      if ((call->callee->definition || flag_ltrans) && may_be_given_a_local (call->call_stmt))
        program_symbol (program, call->callee->decl);
  program_solve (program);
  for (struct symbol *symbol : program->symbols)
    forget_body (symbol);
  keep_symbols ();
}

struct frame *
frame_new (void)
{
  if (!program)
    return NULL;
  struct frame *frame = XCNEW (struct frame);
  struct symbol *symbol = &frame->symbol;
  symbol->decl = current_function_decl;
  symbol->index = program_symbol (program, symbol->decl);
  translate_function (program, symbol, cgraph_node::get (symbol->decl));
  keep_symbols ();
  if (symbol->body)
    symbol->graph = program_solve_facts (program, symbol->body);
  if (!symbol->body || symbol->graph->gave_up)
    {
      forget_body (symbol);
      free (frame);
      return NULL;
    }
  frame->points = points_new ();
  frame->liveness = liveness_new (symbol, frame->points);
  return frame;
}

void
frame_free (struct frame *frame)
{
  liveness_free (frame->liveness);
  points_free (frame->points);
  forget_body (&frame->symbol);
  free (frame);
}

static int
object_of (const struct frame *frame, int variable)
{
  return graph_object_of (
      frame->symbol.graph,
      frame->symbol.translation->variables[variable].value);
}

int
refusal_to_follow (const struct frame *frame, int variable)
{
  const struct points_to *graph = frame->symbol.graph;
  int object = object_of (frame, variable);
  if (graph_dies_here (graph, object))
    return NO_TRAIL;
  int trail = graph_cause_trail (graph, graph->objects.at[object].cause);
  return trail ? trail : refusal (REASON_NOT_UNDERSTOOD);
}

int
refusal_to_merge (const struct frame *frame, int variable)
{
  if (int trail = refusal_to_follow (frame, variable))
    return trail;
  unsigned marks
      = frame->symbol.graph->objects.at[object_of (frame, variable)].marks;
  return marks & (MARK_COMPARED | MARK_HEAP_ONLY | MARK_GROWN | MARKS_RELEASED)
             ? refusal (REASON_COMPARED)
             : NO_TRAIL;
}

void
find_writes (const struct frame *frame, int variable, vec<int> *points)
{
  const struct points_to *graph = frame->symbol.graph;
  tree decl = frame->symbol.translation->variables[variable].decl;
  auto_vec<int, 16> mentions;
  find_mentions (frame->liveness, variable, &mentions);
  for (int point : mentions)
    if (gimple *statement = frame->points->statements[point])
      if (gimple_store_p (statement)
          && get_base_address (gimple_get_lhs (statement)) == decl)
        points->safe_push (point);
  for (int step = 0; step < graph->steps.count; step++)
    {
      const struct fact *fact = &graph->steps.at[step].fact;
      if (fact->kind != FACT_MARK || !(fact->marks & MARK_WRITTEN)
          || !may_point_to (graph, fact->value, object_of (frame, variable)))
        continue;
      fact = &graph->steps.at[graph_outermost_step (graph, step)].fact;
      int point = fact->kind == FACT_CALL ? program->statements[fact->id].point
                                          : fact->id;
      if (!gimple_clobber_p (frame->points->statements[point]))
        points->safe_push (point);
    }
}

void
remove_indirect_clobbers (const struct frame *frame, int variable)
{
  for (struct block_use clobber : frame->symbol.translation->clobbers)
    if (may_point_to (frame->symbol.graph, clobber.value,
                      object_of (frame, variable))
        && gimple_bb (frame->points->statements[clobber.point]))
      remove_statement (frame->points->statements[clobber.point]);
}
