/* The checks behind MEMOPT_NOESCAPE and MEMOPT_NO_HEAP.  */

#include "checks/promises.h"

#include "escape/query/sure-escapes.h"
#include "heap/passes.h"
#include "runtime/request.h"
#include "runtime/annotations.h"

/* How a cell or the result leads the caller to OBJECT, or NO_PATH.  */

static int
way_back_to_caller (const struct points_to *graph, int object)
{
  if (may_point_to (graph, VALUE_RESULT, object))
    return refusal (REASON_RETURNED);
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

/* What merely cannot be followed is the user's to vouch for.  */

static int
sure_escape (struct writers *writers, const struct points_to *graph, int input)
{
  int index = graph_object_of (graph, input);
  const struct object *object = &graph->objects.at[index];
  if (object->marks & MARKS_RELEASED)
    return refusal (REASON_RELEASED);
  int path = object->escaped ? graph_escape_path (graph, object->first_hop)
                             : way_back_to_caller (graph, index);
  return surely_escapes (writers, path) ? path : NO_PATH;
}

static void
check_parameters (struct writers *writers, const struct symbol *symbol,
                  unsigned promised)
{
  tree parameter = DECL_ARGUMENTS (symbol->node->decl);
  for (int i = 0; parameter && promised >> i;
       i++, parameter = DECL_CHAIN (parameter))
    if (int path
        = promised >> i & 1 && POINTER_TYPE_P (TREE_TYPE (parameter))
              ? sure_escape (writers, symbol->graph, VALUE_FIRST_PARAMETER + i)
              : NO_PATH)
      {
        char *cause = describe_path_end (path);
        error_at (DECL_SOURCE_LOCATION (parameter),
                  "memopt: %qD is declared not to escape, but %s", parameter,
                  cause);
        free (cause);
      }
}

void
check_unescaping_parameters (const struct program *program)
{
  struct writers *writers = NULL;
  for (const struct symbol *symbol : program->order)
    if (unsigned promised = symbol->translation && !symbol->graph->gave_up
                                ? unescaping_parameters (symbol->decl)
                                : 0)
      {
        writers = writers ? writers : writers_new (program);
        check_parameters (writers, symbol, promised);
      }
  writers_free (writers);
}

/* By uid, the functions that may allocate; null if nobody asks.  A function
   that is compiled takes itself out if it no longer does.  */
static hash_set<int_hash<int, -1, -2>> *allocating;

void
find_allocating_functions (void)
{
  auto_vec<cgraph_node *> work;
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (is_allocator (node->decl))
      work.safe_push (node);
    else if (!allocating && node->definition
             && has_attribute (node->decl, NO_HEAP_ATTRIBUTE))
      allocating = new hash_set<int_hash<int, -1, -2>>;
  while (allocating && !work.is_empty ())
    {
      node = work.pop ();
      if (allocating->add (node->get_uid ()))
        continue;
      for (cgraph_edge *call = node->callers; call; call = call->next_caller)
        work.safe_push (call->caller);
      ipa_ref *alias;
      FOR_EACH_ALIAS (node, alias)
        work.safe_push (as_a<cgraph_node *> (alias->referring));
    }
}

static bool
may_allocate (tree callee)
{
  cgraph_node *node = cgraph_node::get (callee);
  return is_allocator (callee)
         || (node
             && allocating->contains (
                 node->ultimate_alias_target ()->get_uid ()));
}

static void
report_allocation (gimple *call, tree callee)
{
  int path = refusal_at (gimple_location (call));
  char *cause = path ? describe_path_end (path)
                     : xstrdup (is_allocator (callee)
                                    ? "the block may not fit in the frame"
                                    : "that function may");
  error_at (gimple_location (call),
            "memopt: %qD must not use the heap, but its call of %qs may: %s",
            DECL_ORIGIN (current_function_decl), user_name (callee), cause);
  free (cause);
}

void
check_no_heap (void)
{
  if (!allocating)
    return;
  bool must_not = has_attribute (current_function_decl, NO_HEAP_ATTRIBUTE)
                  && opt_for_fn (current_function_decl, optimize)
                  && !optimize_debug && !heap_is_sanitized ();
  bool does = false;
  FOR_EACH_STATEMENT (i, cfun)
    {
      tree callee = is_gimple_call (gsi_stmt (i))
                        ? gimple_call_fndecl (gsi_stmt (i))
                        : NULL_TREE;
      if (!callee || callee == current_function_decl || !may_allocate (callee))
        continue;
      does = true;
      if (must_not)
        report_allocation (gsi_stmt (i), callee);
    }
  if (!does)
    allocating->remove (cgraph_node::get (current_function_decl)->get_uid ());
}
