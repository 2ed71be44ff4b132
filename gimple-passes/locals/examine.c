/* Summaries that outlast their pass, and questions about one frame.  */

#include "locals/locals.h"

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
         && !has_abnormal_flow () && !lanes_in (current_function_decl)
         && !(flag_sanitize & (SANITIZE_ADDRESS | SANITIZE_HWADDRESS))
         && !swaps_bytes () && !result_slot_may_alias ();
}

/* Look up the symbols that are new, and keep them from the garbage
   collector.  */

static void
gather_symbols (struct program *program)
{
  unsigned first = program->gathered;
  program_gather (program);
  for (unsigned i = first; i < program->symbols.length (); i++)
    keep_tree (program->symbols[i]->decl);
}

static struct symbol *
current_symbol (struct program *program)
{
  int index = program_symbol (program, current_function_decl);
  gather_symbols (program);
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
summarize_for_callers (struct program *program)
{
  cgraph_node *node = cgraph_node::get (current_function_decl);
  if ((!node->callers && !node->referred_to_p ()) || !may_be_given_a_local ())
    return;
  struct symbol *symbol = current_symbol (program);
  if (symbol->binding != BINDING_LOCAL)
    return;
  translate_function (program, symbol, node);
  gather_symbols (program);
  if (symbol->body && !may_be_confined (NULL))
    {
      forget_translation (symbol);
      program_postpone (program, symbol);
      return;
    }
  if (symbol->body)
    {
      program_catch_up (program, symbol->body);
      program_summarize (program, symbol);
      if (is_confined (symbol))
        set_note (symbol->decl, NOTE_CONFINED);
    }
  forget_body (symbol);
}

struct frame *
frame_new (struct program *program)
{
  struct frame *frame = XCNEW (struct frame);
  struct symbol *symbol = &frame->symbol;
  frame->program = program;
  symbol->decl = current_function_decl;
  symbol->index = current_symbol (program)->index;
  translate_function (program, symbol, cgraph_node::get (symbol->decl));
  gather_symbols (program);
  if (symbol->body)
    {
      program_catch_up (program, symbol->body);
      program_examine (program, symbol);
    }
  if (!symbol->body || has_given_up (symbol))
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
  return object_made_as (&frame->symbol,
                         frame->symbol.translation->variables[variable].value);
}

struct verdict
can_follow (const struct frame *frame, int variable)
{
  return verdict_on_variable (&frame->symbol,
                              frame->symbol.translation->variables[variable]);
}

struct verdict
can_share_address (const struct frame *frame, int variable)
{
  unsigned marks = marks_of (&frame->symbol, object_of (frame, variable));
  return both (can_follow (frame, variable),
               refused_if (marks
                               & (MARK_COMPARED | MARK_HEAP_ONLY | MARK_GROWN
                                  | MARKS_RELEASED),
                           REASON_COMPARED));
}

void
find_writes (const struct frame *frame, int variable, vec<int> *points)
{

  tree decl = frame->symbol.translation->variables[variable].decl;
  for (struct mention mention : mentions_of (frame->liveness, decl)->mentions)
    if (mention.kind == MENTION_STORE && !gimple_clobber_p (mention.statement))
      points->safe_push (gimple_uid (mention.statement));
  auto_vec<int> indirect;
  find_indirect_writes (frame->program, &frame->symbol,
                        object_of (frame, variable), &indirect);
  for (int point : indirect)
    if (!gimple_clobber_p (frame->points->statements[point]))
      points->safe_push (point);
}

void
forget_indirect_clobbers (const struct frame *frame, int variable)
{
  for (struct block_use clobber : frame->symbol.translation->clobbers)
    if (may_point_to (&frame->symbol, clobber.value,
                      object_of (frame, variable)))
      forget_clobber (frame->points->statements[clobber.point]);
}
