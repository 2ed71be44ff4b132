/* Reducing a function's graph to the facts that its callers need.  */

#ifndef MEMOPT_ESCAPE_SOLVE_SUMMARY_H
#define MEMOPT_ESCAPE_SOLVE_SUMMARY_H

#include "escape/solve/graph.h"
#include "escape/solve/outline.h"

BEGIN_PLAIN_C

/* Return the summary of GRAPH, and record in each of its objects the node that
   stands for it.  The caller's memory is told apart down to DEPTH loads from
   an input, or fewer if that takes too many nodes.  */
struct facts *summarize (struct points_to *graph, int depth);

/* The summary of GRAPH's function that assumes the worst.  */
struct facts *summarize_as_unknown (struct points_to *graph);

END_PLAIN_C

#endif
