/* Warning of locals whose address outlives their frame.

   The analysis says where an address may go, in any order of the statements.
   A program that sets a global to a local's address and clears it again is
   right, and so is one that tests whether a pointer is to its own buffer.  So
   a warning takes more: the address is never compared, and each store on its
   way out has a path to its function's return on which nothing could undo
   it.  */

#include "frame/passes.h"

#include "escape/query/sure-escapes.h"
#include "escape/translate/translate.h"
#include "checks/rescue.h"
#include "ir/bodies.h"
#include "report/remarks.h"

static void
load_body (struct program *program, struct symbol *symbol)
{
  cgraph_node *node = cgraph_node::get (symbol->decl);
  if (node && has_body (node) && gimple_in_ssa_p (node->get_fun ()))
    translate_function (program, symbol, node);
}

/* The path by which OBJECT surely outlives its function, or NO_PATH.  */

static int
path_out (struct writers *writers, const struct points_to *graph, int object)
{
  if (graph_dies_here (graph, object)
      || (graph->objects.at[object].marks & MARK_COMPARED))
    return NO_PATH;
  int path = graph_escape_path (graph, graph->objects.at[object].first_hop);
  return surely_escapes (writers, path) ? path : NO_PATH;
}

static void
warn_of_dangling (tree variable, int path)
{
  auto_diagnostic_group group;
  char *cause = describe_path_end (path);
  bool warned = warning_at (
      DECL_SOURCE_LOCATION (variable), 0,
      "memopt: the address of %qs outlives its frame: %s",
      user_name (variable) ? user_name (variable) : "a temporary", cause);
  free (cause);
  for (; warned && path; path = path_first (path).next)
    if (LOCATION_LOCUS (path_first (path).place) != UNKNOWN_LOCATION)
      {
        char *hop = describe_hop (path_first (path));
        inform (path_first (path).place, "memopt: %s", hop);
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
  struct writers *writers = writers_new (program);
  auto_vec<tree> dangling;
  for (const struct symbol *symbol : program->order)
    find_in_function (writers, symbol, &dangling);
  writers_free (writers);
  program_free (program);
  for (tree variable : dangling)
    if (!settings.disabled[TRANSFORM_RESCUE])
      rescue (variable);
}
