/* Summaries that outlast their pass, and questions about one frame.  */

#include "escape/query/locals.h"

#include "escape/query/confinement.h"
#include "escape/query/result-slot.h"
#include "lto/shared-summaries.h"
#include "escape/translate/translate.h"
#include "ir/emitter.h"
#include "report/remarks.h"
#include "ir/kept-trees.h"

static struct program *program;

static bool
is_byte_swapped (gimple *, tree, tree reference, void *)
{
  return reverse_storage_order_for_component_p (reference);
}

/* Whether the current function accesses a scalar in the other byte order.  GCC
   keeps the two orders apart only as long as a memcpy stands between them.  */

static bool
swaps_bytes (void)
{
  FOR_EACH_STATEMENT (i, cfun)
    if (walk_stmt_load_store_ops (gsi_stmt (i), NULL, is_byte_swapped,
                                  is_byte_swapped))
      return true;
  return false;
}

bool
can_rearrange_frame (void)
{
  return !is_idle () && is_optimized (current_function_decl)
         && !has_abnormal_flow ()
         && !(flag_sanitize & (SANITIZE_ADDRESS | SANITIZE_HWADDRESS))
         && !swaps_bytes () && !result_slot_may_alias ();
}

/* A summary from another partition says nothing of writes and comparisons.  */

static void
assume_all_access (struct facts *summary)
{
  int reached = facts_new_value (summary);
  for (int value = VALUE_RESULT_SLOT; value < reached; value++)
    facts_copy (summary, reached, value, ANY_DISPLACEMENT);
  facts_copy (summary, reached, facts_load (summary, reached, ALL_FIELDS),
              ANY_DISPLACEMENT);
  facts_mark (summary, reached, MARK_WRITTEN | MARK_COMPARED, NO_PATH);
}

static void
load_callee (struct program *, struct symbol *symbol)
{
  cgraph_node *node = cgraph_node::get (symbol->decl);
  if (node && node->definition && !node->in_other_partition)
    return;
  load_shared_summary (program, symbol);
  if (symbol->summary)
    assume_all_access (symbol->summary);
}

/* Look up the symbols that are new, and keep them from the garbage
   collector.  */

static void
gather_symbols (void)
{
  unsigned first = program->gathered;
  program_gather (program);
  for (unsigned i = first; i < program->symbols.length (); i++)
    keep_tree (program->symbols[i]->decl);
}

static struct symbol *
current_symbol (void)
{
  if (!program)
    {
      program = program_new (load_callee);
      program->about_locals = true;
    }
  int index = program_symbol (program, current_function_decl);
  gather_symbols ();
  return program->symbols[index];
}

static bool
may_be_given_a_local (void)
{
  for (tree each = DECL_ARGUMENTS (current_function_decl); each;
       each = DECL_CHAIN (each))
    if (POINTER_TYPE_P (TREE_TYPE (each)) || is_aggregate (each))
      return true;
  tree result = DECL_RESULT (current_function_decl);
  return cfun->stdarg || DECL_BY_REFERENCE (result)
         || AGGREGATE_TYPE_P (TREE_TYPE (result));
}

void
summarize_for_callers (void)
{
  cgraph_node *node = cgraph_node::get (current_function_decl);
  if ((!node->callers && !node->referred_to_p ()) || !may_be_given_a_local ())
    return;
  struct symbol *symbol = current_symbol ();
  if (symbol->binding != BINDING_LOCAL)
    return;
  translate_function (program, symbol, node);
  gather_symbols ();
  if (symbol->body)
    {
      program_summarize (program, symbol);
      note_confinement (symbol);
    }
  forget_body (symbol);
}

struct frame *
frame_new (void)
{
  struct frame *frame = XCNEW (struct frame);
  struct symbol *symbol = &frame->symbol;
  symbol->decl = current_function_decl;
  symbol->index = current_symbol ()->index;
  translate_function (program, symbol, cgraph_node::get (symbol->decl));
  gather_symbols ();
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
    return NO_PATH;
  int path = graph_escape_path (graph, graph->objects.at[object].first_hop);
  return path ? path : refusal (REASON_NOT_UNDERSTOOD);
}

int
refusal_to_merge (const struct frame *frame, int variable)
{
  if (int path = refusal_to_follow (frame, variable))
    return path;
  unsigned marks
      = frame->symbol.graph->objects.at[object_of (frame, variable)].marks;
  return marks & (MARK_COMPARED | MARK_HEAP_ONLY | MARK_GROWN | MARKS_RELEASED)
             ? refusal (REASON_COMPARED)
             : NO_PATH;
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
  for (int constraint = 0; constraint < graph->constraints.count; constraint++)
    {
      const struct fact *fact = &graph->constraints.at[constraint].fact;
      if (fact->kind != FACT_MARK || !(fact->marks & MARK_WRITTEN)
          || !may_point_to (graph, fact->value, object_of (frame, variable)))
        continue;
      fact = &graph->constraints
                  .at[graph_outermost_constraint (graph, constraint)]
                  .fact;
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
