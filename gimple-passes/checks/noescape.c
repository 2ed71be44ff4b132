/* The check behind MEMOPT_NOESCAPE.  What merely cannot be followed is the
   user's to vouch for.  */

#include "checks/checks.h"

static void
check_promise (struct writers *writers, const struct symbol *symbol,
               tree parameter, int position)
{
  struct verdict verdict = check_parameter (writers, symbol, position);
  if (allows (verdict))
    return;
  char *cause = describe_path_end (verdict.path);
  error_at (DECL_SOURCE_LOCATION (parameter),
            "memopt: %qD is declared not to escape, but %s", parameter, cause);
  free (cause);
}

static void
check_promises (struct writers *writers, const struct symbol *symbol,
                unsigned promised)
{
  tree parameter = DECL_ARGUMENTS (symbol->node->decl);
  for (int i = 0; parameter && promised >> i;
       i++, parameter = DECL_CHAIN (parameter))
    if (promised >> i & 1 && POINTER_TYPE_P (TREE_TYPE (parameter)))
      check_promise (writers, symbol, parameter, i);
}

void
check_unescaping_parameters (const struct program *program)
{
  struct writers *writers = NULL;
  for (const struct symbol *symbol : program->order)
    if (unsigned promised = symbol->graph && !symbol->outline->gave_up
                                ? unescaping_parameters (symbol->decl)
                                : 0)
      {
        writers = writers ? writers : writers_new (program);
        check_promises (writers, symbol, promised);
      }
  writers_free (writers);
}
