/* The graph ignores the order of statements, so this goes back to them, by the
   places that a path names.  */

#include "escape/query/query.h"
#include "escape/solve/graph.h"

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

/* A library that is given no pointer is not taken to clear the program's
   own.  */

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
      && !find_effect (model, EFFECT_STORES)
      && !find_effect (model, EFFECT_RELINKS))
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

static enum search_step
find_return (gimple *statement, const void *writer)
{
  return may_undo (statement, (gimple *)writer) ? SEARCH_NO_FURTHER
         : is_a<greturn *> (statement)          ? SEARCH_FOUND
                                                : SEARCH_ON;
}

/* Whether all that is written at the place of HOP may still be there when its
   function returns.  */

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
      all_last &= search_after (writers->list[i].statement,
                                { find_return, writers->list[i].statement,
                                  EDGE_COMPLEX, INT_MAX, false });
      pop_cfun ();
    }
  return all_last;
}

struct writers *
writers_new (const struct program *program)
{
  struct writers *writers = new struct writers;
  for (const struct symbol *symbol : program->order)
    if (symbol->translation)
      add_writers (writers, symbol->node->get_fun ());
  return writers;
}

void
writers_free (struct writers *writers)
{
  delete writers;
}

static struct verdict
check_path (struct writers *writers, int path)
{
  enum reason end = path_last (path).reason;
  if (end != REASON_RETURNED && end != REASON_STORED_FOR_CALLER
      && end != REASON_STORED_IN_GLOBAL)
    return allowed ();
  const struct hop_list hops = path_hops (path);
  FOR_EACH_IN (hop, hops)
    if (hop->reason != REASON_RETURNED
        && (hop->reason != REASON_PASSED || end != REASON_RETURNED)
        && !hop_lasts (writers, *hop))
      return allowed ();
  return { VERDICT_ESCAPES, path };
}

/* How a cell or the result leads the caller to OBJECT, or NO_PATH.  */

static int
way_back_to_caller (const struct points_to *graph, int object)
{
  if (graph_may_point_to (graph, VALUE_RESULT, object))
    return path_of_reason (REASON_RETURNED);
  for (int index = 0; index < graph->objects.count; index++)
    FOR_EACH_IN (cell, graph->objects.at[index].cells)
      FOR_EACH_IN (target, cell->targets)
        if (target->object == object
            && graph->objects.at[index].kind == OBJECT_OUTSIDE)
          return path_conclude (
              graph_constraint_path (graph, target->constraint),
              REASON_STORED_FOR_CALLER);
  return NO_PATH;
}

struct verdict
check_parameter (struct writers *writers, const struct symbol *symbol,
                 int position)
{
  const struct points_to *graph = symbol->graph;
  int index = graph_object_of (graph, VALUE_FIRST_PARAMETER + position);
  const struct object *object = &graph->objects.at[index];
  if (object->marks & MARKS_RELEASED)
    return refused (REASON_RELEASED);
  return check_path (
      writers, object->escaped ? graph_escape_path (graph, object->first_hop)
                               : way_back_to_caller (graph, index));
}

struct verdict
check_variable (struct writers *writers, const struct symbol *symbol,
                struct local_variable variable)
{
  const struct points_to *graph = symbol->graph;
  int index = graph_object_of (graph, variable.value);
  const struct object *object = &graph->objects.at[index];
  if (graph_dies_here (graph, index) || (object->marks & MARK_COMPARED))
    return allowed ();
  return check_path (writers, graph_escape_path (graph, object->first_hop));
}
