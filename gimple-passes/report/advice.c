/* A hop has only the name of its callee, so the function is found by that.  */

#include "report/advice.h"

/* The one function with no body that HOP passes its object to, or null.  */

static tree
unseen_callee (struct hop hop)
{
  tree found = NULL_TREE;
  cgraph_node *node;
  if (hop.reason == REASON_UNSEEN_CALLEE && hop.subject)
    FOR_EACH_FUNCTION (node)
      if ((!node->definition || DECL_EXTERNAL (node->decl)) && node->callers
          && user_name (node->decl)
          && strcmp (user_name (node->decl), hop.subject) == 0)
        {
          if (found
              && strcmp (linker_name (found), linker_name (node->decl)) != 0)
            return NULL_TREE;
          found = node->decl;
        }
  return found;
}

bool
could_link_time_help (struct hop hop)
{
  if (in_lto_p || flag_generate_lto)
    return false;
  tree callee = unseen_callee (hop);
  return !callee
         || !(is_in_library (DECL_SOURCE_LOCATION (callee))
              || DECL_IS_UNDECLARED_BUILTIN (callee));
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
