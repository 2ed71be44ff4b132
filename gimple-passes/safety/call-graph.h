/* Which functions may be on the stack together.  */

#ifndef MEMOPT_SAFETY_CALL_GRAPH_H
#define MEMOPT_SAFETY_CALL_GRAPH_H

#include "escape/translate/program.h"

#include "graphds.h"

/* A vertex is the uid of one of GCC's nodes, inlined ones included.  One more
   stands for any function that a pointer may lead to.  */
struct call_graph
{
  struct graph *calls;
  auto_vec<cgraph_node *> nodes; /* By vertex; null for some.  */
  auto_vec<int> order;           /* Callees first, and each cycle together.  */
  auto_bitmap recursive; /* Those on a cycle of calls with known targets.  */
  auto_bitmap
      reentered; /* Those, and all that may be on a cycle through a pointer. */
  auto_bitmap open; /* Those, and all that unseen code may lead back to. */
};

/* Return the graph of the unit, with the calls that PROGRAM has resolved. That
   may be null.  */
struct call_graph *call_graph_new (struct program *program);
void call_graph_free (struct call_graph *graph);

/* The symbol of PROGRAM whose outline describes NODE, or null.  */
const struct symbol *analyzed_symbol (struct program *program,
                                      cgraph_node *node);

#endif
