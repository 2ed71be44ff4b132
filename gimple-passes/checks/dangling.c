/* Warning of locals whose address outlives their frame.

   The analysis says where an address may go, in any order of the statements.
   A program that sets a global to a local's address and clears it again is
   right, and so is one that tests whether a pointer is to its own buffer.  So
   a warning takes more: the address is never compared, and each store on its
   way out has a path to its function's return on which nothing could undo
   it.  */

#include "checks/checks.h"
#include "escape/analysis.h"

static void
load_body (struct program *program, struct symbol *symbol)
{
  cgraph_node *node = cgraph_node::get (symbol->decl);
  if (node && has_body (node) && gimple_in_ssa_p (node->get_fun ()))
    translate_function (program, symbol, node);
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
  const struct hop_list hops = path_hops (path);
  FOR_EACH_IN (hop, hops)
    if (warned && LOCATION_LOCUS (hop->place) != UNKNOWN_LOCATION)
      {
        char *text = describe_hop (*hop);
        inform (hop->place, "memopt: %s", text);
        free (text);
      }
}

/* The frame of main outlives all that matters.  */

static void
find_in_function (struct writers *writers, const struct symbol *symbol,
                  vec<tree> *dangling)
{
  if (!symbol->graph || symbol->outline->gave_up
      || (DECL_NAME (symbol->decl) && MAIN_NAME_P (DECL_NAME (symbol->decl))))
    return;
  for (struct local_variable variable : symbol->translation->variables)
    {
      struct verdict verdict = check_variable (writers, symbol, variable);
      if (allows (verdict))
        continue;
      warn_of_dangling (variable.decl, verdict.path);
      dangling->safe_push (variable.decl);
    }
}

void
find_dangling_locals (void)
{
  struct program *program = program_new (FOR_LOCALS, load_body);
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
