/* Facts and graphs as text, for dumps.  docs/architecture.md explains it.  */

#ifndef MEMOPT_ESCAPE_SOLVE_PRINT_H
#define MEMOPT_ESCAPE_SOLVE_PRINT_H

#include "escape/solve/graph.h"

#include <stdio.h>

BEGIN_PLAIN_C

/* Where to print, and how to name what only the caller knows.  */
struct printer
{
  FILE *file;
  /* Print the site, symbol or call statement ID of a fact of KIND.  */
  void (*print_id) (const struct printer *printer, enum fact_kind kind,
                    int id);
  /* Print the name of VALUE and return true, if it has one.  May be null.  */
  bool (*print_value) (const struct printer *printer, int value);
  const void *context;
};

void print_facts (const struct printer *printer, const struct facts *facts);
void print_graph (const struct printer *printer,
                  const struct points_to *graph);

END_PLAIN_C

#endif
