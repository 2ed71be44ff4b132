/* Clones: copies of a function that work with their caller's region.

   A *loan* tells a callee which objects of its summary are in the region.  It
   allocates the fresh ones among them there, and tests the address before it
   frees or resizes any of them.  There is one clone of a function for each
   loan that some caller makes.  */

#ifndef MEMOPT_HEAP_PLAN_CLONES_H
#define MEMOPT_HEAP_PLAN_CLONES_H

#include "heap/plan/plan.h"

struct loan
{
  node_set nodes;
  node_set sized; /* The fresh ones that must record their size.  */
};

struct clone
{
  const struct symbol *symbol;
  struct loan loan; /* Empty for the function itself.  */
  cgraph_node *node;
};

/* Where the objects of a graph are, in one clone: by object, the index of a
   storage of the plan, or one of these.  */
#define ON_HEAP (-1)
#define IN_LENT_REGION (-2)

struct layout
{
  auto_vec<int> homes;
  auto_vec<bool> sized;
  /* By storage: whether the lent region replaces it.  */
  auto_vec<bool> dropped;
};

struct clones
{
  const struct program *program;
  auto_vec<struct plan *> plans; /* By symbol; null for most.  */
  auto_vec<struct clone> list;
};

struct clones *clones_new (const struct program *program);
void clones_free (struct clones *clones);

/* Return an array with an entry set for each of OBJECTS of SYMBOL's graph.  */
bool *object_set_new (const struct symbol *symbol, const vec<int> &objects);

/* Add to POINTS the calls in SYMBOL that free or resize one of OBJECTS, or
   whose callees would need the region that those are in.  */
void find_touches (const struct program *program, const struct symbol *symbol,
                   const bool *objects, vec<int> *points);

/* Whether a callee of SYMBOL would need the region that OBJECTS are in.  */
bool involves_callees (const struct symbol *symbol, const vec<int> &objects);

/* The size of the clones, not listed yet, that SYMBOL needs if OBJECTS are
   in a region.  Any size beyond LIMIT may stand for another.  */
int price_of_clones (const struct clones *clones, const struct symbol *symbol,
                     const vec<int> &objects, int limit);

/* List those clones.  */
void list_clones (struct clones *clones, const struct symbol *symbol,
                  const vec<int> &objects);

/* List every clone that the plans need, and copy the functions for them.  */
void create_clones (struct clones *clones);

void lay_out (const struct clones *clones, const struct clone *clone,
              struct layout *layout);

/* Return the clone that INSTANCE, in the graph of SYMBOL, is to call under
   LAYOUT, and set *HOME to the region that it gets.  Return null if it calls
   the function itself.  */
const struct clone *clone_for (const struct clones *clones,
                               const struct symbol *symbol,
                               const struct instance *instance,
                               const struct layout *layout, int *home);

/* The region, under LAYOUT, that VALUE of GRAPH may point into, or ON_HEAP. */
int region_of_value (const struct plan *plan, const struct points_to *graph,
                     const struct layout *layout, int value);

/* The point of the call that INSTANCE stands for.  */
int instance_point (const struct program *program,
                    const struct points_to *graph,
                    const struct instance *instance);

#endif
