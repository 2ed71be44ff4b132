/* A hop has only the name of its callee, so the function is found by that.  */

#include "report/report.h"

/* Add to CALLEES the functions with no body that HOP may mean.  */

static void
find_unseen_callees (struct hop hop, vec<tree> *callees)
{
  cgraph_node *node;
  if (hop.reason == REASON_UNSEEN_CALLEE && hop.subject)
    FOR_EACH_FUNCTION (node)
      if ((!node->definition || DECL_EXTERNAL (node->decl)) && node->callers
          && user_name (node->decl)
          && strcmp (user_name (node->decl), hop.subject) == 0)
        callees->safe_push (node->decl);
}

/* The one that it means, or null.  */

static tree
unseen_callee (struct hop hop)
{
  auto_vec<tree> callees;
  find_unseen_callees (hop, &callees);
  for (tree callee : callees)
    if (strcmp (linker_name (callee), linker_name (callees[0])) != 0)
      return NULL_TREE;
  return callees.is_empty () ? NULL_TREE : callees[0];
}

bool
could_link_time_help (struct hop hop)
{
  if (in_lto_p || flag_generate_lto)
    return false;
  auto_vec<tree> callees;
  find_unseen_callees (hop, &callees);
  for (tree callee : callees)
    if (!is_in_library (DECL_SOURCE_LOCATION (callee))
        && !DECL_IS_UNDECLARED_BUILTIN (callee))
      return true;
  return callees.is_empty ();
}

/* What a runtime has no model for keeps its arguments.  */

static bool
is_of_runtime (tree function)
{
  return DECL_IS_UNDECLARED_BUILTIN (function)
         && !fndecl_built_in_p (function);
}

char *
model_to_start_from (struct hop hop)
{
  tree callee = unseen_callee (hop);
  if (!callee || !prototype_p (TREE_TYPE (callee)) || is_of_runtime (callee))
    return NULL;
  int count = type_num_arguments (TREE_TYPE (callee));
  char *line = concat (linker_name (callee), " (", NULL);
  for (int i = 1; i <= count; i++)
    {
      char *longer = xasprintf ("%s%sp%d", line, i > 1 ? ", " : "", i);
      free (line);
      line = longer;
    }
  return reconcat (line, line,
                   !stdarg_p (TREE_TYPE (callee)) ? ")"
                   : count                        ? ", ...)"
                                                  : "...)",
                   NULL);
}
