/* Whether the operands of a difference point into one object.  */

#ifndef MEMOPT_ESCAPE_SOLVE_DIFFERENCES_H
#define MEMOPT_ESCAPE_SOLVE_DIFFERENCES_H

#include "escape/solve/graph.h"

BEGIN_PLAIN_C

/* Return whether they do, for the difference that is GRAPH's CONSTRAINT.  What
   only the caller can tell is added to the graph's differences.  */
bool match_operands (struct points_to *graph, int constraint);

END_PLAIN_C

#endif
