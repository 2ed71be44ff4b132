/* Which callees need the region that some objects are in.  */

#ifndef MEMOPT_HEAP_PLAN_LOANS_H
#define MEMOPT_HEAP_PLAN_LOANS_H

#include "heap/plan/plan.h"

/* The loan to CALL, in SYMBOL, if OBJECTS are in the region.  Besides those
   that are resized, the ones in SIZED, which may be null, record their size.
 */
struct loan loan_to (const struct symbol *symbol,
                     const struct resolved_call *call, const_bitmap objects,
                     const_bitmap sized);

/* Whether the clone with LOAN passes its region on to deferred calls.  */

inline bool
serves_deferred_calls (struct loan loan)
{
  return loan.nodes >> DEFERRED_NODE & 1;
}

/* What such a clone of SYMBOL lends to the callee of its CALL for their sake.
 */
node_set deferred_nodes (const struct program *program,
                         const struct symbol *symbol,
                         const struct resolved_call *call);

/* And what it lends to TARGET.  */
node_set nodes_for_target (const struct program *program,
                           struct deferred_target target);

/* Whether TARGET is also one that SYMBOL has resolved itself.  */
bool is_resolved (const struct symbol *symbol, struct deferred_target target);

/* Add to POINTS the calls to which such a clone of SYMBOL passes its region.
 */
void find_deferring_calls (const struct program *program,
                           const struct symbol *symbol, vec<int> *points);

/* Add to OBJECTS those of SYMBOL that NODES of its summary stand for.  */
void add_objects_of_nodes (const struct symbol *symbol, node_set nodes,
                           bitmap objects);

/* Add to POINTS the calls in SYMBOL that free or resize one of OBJECTS, or
   whose callees would need the region that those are in.  */
void find_touches (const struct program *program, const struct symbol *symbol,
                   const_bitmap objects, vec<int> *points);

/* Whether a callee of SYMBOL would need the region that OBJECTS are in.  */
bool involves_callees (const struct symbol *symbol, const_bitmap objects);

/* The index in CLONES of that of SYMBOL with LOAN, or NO_INDEX.  */
int find_clone (const vec<struct version> &clones, const struct symbol *symbol,
                struct loan loan);

/* Add to CLONES those that it lacks and that SYMBOL needs if OBJECTS are in a
   region.  Return their size, in estimated instructions; but stop once that is
   past LIMIT.  */
int add_clones (const struct program *program, const struct symbol *symbol,
                const_bitmap objects, vec<struct version> *clones, int limit);

/* What that returns when there are no clones yet.  */
int price_of_clones (const struct program *program,
                     const struct symbol *symbol, const_bitmap objects,
                     int limit);

#endif
