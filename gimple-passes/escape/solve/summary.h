/* Reducing a function's graph to the facts that its callers need.  */

#ifndef MEMOPT_ESCAPE_SOLVE_SUMMARY_H
#define MEMOPT_ESCAPE_SOLVE_SUMMARY_H

#include "escape/solve/graph.h"

BEGIN_PLAIN_C

/* The values of a summary that stand for objects are its *nodes*.  They are
   numbered below MAX_NODES, so that a set of them fits in a node_set.  */
#define MAX_NODES 64
typedef uint64_t node_set;

/* Return the summary of GRAPH, and record in each of its objects the node that
   stands for it.  The caller's memory is told apart down to DEPTH loads from
   an input, or fewer if that takes too many nodes.  */
struct facts *summarize (struct points_to *graph, int depth);

/* The summary of GRAPH's function that assumes the worst.  */
struct facts *summarize_as_unknown (struct points_to *graph);

END_PLAIN_C

#endif
