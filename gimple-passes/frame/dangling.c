/* Warning of locals whose address outlives their frame.

   The analysis says where an address may go, in any order of the statements.
   A program that sets a global to a local's address and clears it again is
   right, and so is one that tests whether a pointer is to its own buffer.  So
   a warning takes more: the address is never compared, and each store on its
   way out has a path to its function's return on which nothing could undo it.
 */

#include "frame/passes.h"

#include "escape/translate.h"
#include "frame/rescue.h"
#include "runtime/registry.h"
#include "support/bodies.h"
#include "support/remarks.h"

/* A statement that writes memory, and the next such with the same location. */
struct writer
{
  gimple *statement;
  function *fn;
  int next;
};

struct writers
{
  auto_vec<struct writer> list;
  hash_map<int_hash<location_t, UNKNOWN_LOCATION, BUILTINS_LOCATION>, int>
      last_at;
};

static void
load_body (struct program *program, struct symbol *symbol)
{
  cgraph_node *node = cgraph_node::get (symbol->decl);
  if (node && has_body (node) && gimple_in_ssa_p (node->get_fun ()))
    translate_function (program, symbol, node);
}

static void
add_writers (struct writers *writers, function *fn)
{
  FOR_EACH_STATEMENT (i, fn)
    if (gimple_vdef (gsi_stmt (i))
        && gimple_location (gsi_stmt (i)) > BUILTINS_LOCATION)
      {
        location_t place = gimple_location (gsi_stmt (i));
        const int *last = writers->last_at.get (place);
        writers->list.safe_push (
            { gsi_stmt (i), fn, last ? *last : NO_INDEX });
        writers->last_at.put (place, writers->list.length () - 1);
      }
}

/* A library that is given no pointer is not taken to clear the program's own.
 */

static bool
may_undo_anything (gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  const cgraph_node *node = callee ? cgraph_node::get (callee) : NULL;
  const struct model *model = model_of_call (call);
  if (!callee || (node && node->definition))
    return true;
  if (model && model->built_in && !find_effect (model, EFFECT_FREES)
      && !find_effect (model, EFFECT_COPIES)
      && !find_effect (model, EFFECT_STORES))
    return false;
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    if (POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (call, i))))
      return true;
  return false;
}

static bool
may_undo (gimple *later, gimple *writer)
{
  if (!gimple_vdef (later) || gimple_clobber_p (later) || later == writer
      || (is_gimple_call (later)
          && !may_undo_anything (as_a<gcall *> (later))))
    return false;
  if (is_gimple_assign (writer))
    return stmt_may_clobber_ref_p (later, gimple_assign_lhs (writer));
  return !is_gimple_assign (later)
         || !auto_var_p (get_base_address (gimple_assign_lhs (later)));
}

/* Whether what WRITER has written may still be there when its function
 * returns.  */

static bool
lasts (gimple *writer)
{
  auto_vec<gimple_stmt_iterator> work;
  auto_bitmap visited;
  work.safe_push (gsi_for_stmt (writer));
  while (!work.is_empty ())
    {
      gimple_stmt_iterator next = work.pop ();
      for (; !gsi_end_p (next) && !may_undo (gsi_stmt (next), writer);
           gsi_next (&next))
        if (gimple_code (gsi_stmt (next)) == GIMPLE_RETURN)
          return true;
      if (gsi_end_p (next))
        for (edge out : gsi_bb (next)->succs)
          if (!(out->flags & EDGE_COMPLEX)
              && bitmap_set_bit (visited, out->dest->index))
            work.safe_push (gsi_start_bb (out->dest));
    }
  return false;
}

static bool
hop_lasts (struct writers *writers, struct hop hop)
{
  const int *last = hop.place > BUILTINS_LOCATION
                        ? writers->last_at.get (hop.place)
                        : NULL;
  bool all_last = true;
  for (int i = last ? *last : NO_INDEX; i != NO_INDEX;
       i = writers->list[i].next)
    {
      push_cfun (writers->list[i].fn);
      all_last &= lasts (writers->list[i].statement);
      pop_cfun ();
    }
  return all_last;
}

/* The path by which OBJECT surely outlives its function, or NO_TRAIL.  */

static int
path_out (struct writers *writers, const struct points_to *graph, int object)
{
  if (graph_dies_here (graph, object)
      || (graph->objects.at[object].marks & MARK_COMPARED))
    return NO_TRAIL;
  int path = graph_cause_trail (graph, graph->objects.at[object].cause);
  enum reason end = path ? trail_last (path).reason : REASON_NONE;
  if (end != REASON_RETURNED && end != REASON_STORED_FOR_CALLER
      && end != REASON_STORED_IN_GLOBAL)
    return NO_TRAIL;
  for (int rest = path; rest; rest = trail_first (rest).next)
    {
      struct hop hop = trail_first (rest);
      bool is_store
          = hop.reason != REASON_RETURNED
            && (hop.reason != REASON_PASSED || end != REASON_RETURNED);
      if (is_store && !hop_lasts (writers, hop))
        return NO_TRAIL;
    }
  return path;
}

static void
warn_of_dangling (tree variable, int path)
{
  auto_diagnostic_group group;
  char *cause = describe_cause (path);
  bool warned = warning_at (
      DECL_SOURCE_LOCATION (variable), 0,
      "memopt: the address of %qs outlives its frame: %s",
      user_name (variable) ? user_name (variable) : "a temporary", cause);
  free (cause);
  for (; warned && path; path = trail_first (path).next)
    if (LOCATION_LOCUS (trail_first (path).place) != UNKNOWN_LOCATION)
      {
        char *hop = describe_hop (trail_first (path));
        inform (trail_first (path).place, "memopt: %s", hop);
        free (hop);
      }
}

/* The frame of main outlives all that matters.  */

static void
find_in_function (struct writers *writers, const struct symbol *symbol,
                  vec<tree> *dangling)
{
  if (symbol->graph->gave_up
      || (DECL_NAME (symbol->decl) && MAIN_NAME_P (DECL_NAME (symbol->decl))))
    return;
  for (struct local_variable variable : symbol->translation->variables)
    if (int path = path_out (writers, symbol->graph,
                             graph_object_of (symbol->graph, variable.value)))
      {
        warn_of_dangling (variable.decl, path);
        dangling->safe_push (variable.decl);
      }
}

void
find_dangling_locals (void)
{
  struct program *program = program_new (load_body);
  program->about_locals = true;
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (has_body (node))
      program_add_root (program, node->decl);
  program_solve (program);
  struct writers writers;
  for (const struct symbol *symbol : program->order)
    add_writers (&writers, symbol->node->get_fun ());
  auto_vec<tree> dangling;
  for (const struct symbol *symbol : program->order)
    find_in_function (&writers, symbol, &dangling);
  program_free (program);
  for (tree variable : dangling)
    if (!settings.disabled[TRANSFORM_RESCUE])
      rescue (variable);
}
