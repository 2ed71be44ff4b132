/* Solving a function's facts into its points-to graph.  */

#ifndef MEMOPT_ESCAPE_SOLVE_SOLVER_H
#define MEMOPT_ESCAPE_SOLVE_SOLVER_H

#include "escape/solve/graph.h"

BEGIN_PLAIN_C

/* What the solver asks about symbols.  */
struct oracle
{
  /* Return the summary of SYMBOL for the call STATEMENT.  If there is none
     to rely on, return null and set *WHY_NOT.  The summary must outlive the
     graph.  */
  const struct facts *(*summary) (void *context, int symbol, int statement,
                                  enum reason *why_not);
  /* Whether SYMBOL may call the function back, and their summaries are slow to
     settle.  May be null.  */
  bool (*is_unsettled) (void *context, int symbol);
  /* Return what the constant SYMBOL holds, or null if that is not known.  */
  const constant_fields *(*contents) (void *context, int symbol);
  /* Whether SYMBOL is malloc, free or one of their kin.  */
  bool (*is_allocator) (void *context, int symbol);
  void *context;
};

/* Return the graph of FACTS, which must outlive it.  */
struct points_to *solve (const struct facts *facts,
                         const struct oracle *oracle);

END_PLAIN_C

#endif
