/* Moving heap objects into frames.  */

#ifndef MEMOPT_HEAP_PROMOTE_H
#define MEMOPT_HEAP_PROMOTE_H

#include "heap/plan/plan.h"

/* loading.c: finding and analyzing the functions that a block can come to.  */

/* What a link-time partition has of the functions of the others.  */
struct other_partitions
{
  hash_map<tree, cgraph_node *> imports; /* By function, what has its body.  */
  void (*load_summary) (struct program *program, struct symbol *symbol);
};

/* Whether anything will come of analyzing the sites.  */
bool analyzes_sites (void);

/* Return the solved program of the functions that allocate, their callers for
   as long as blocks come out, and all that those call; or only of those whose
   parameters are said not to escape.  */
struct program *analyze_unit (struct other_partitions *others,
                              struct known_targets *known);

/* resolve.c: copy the functions of PROGRAM in which a caller could resolve a
   call, if a block would gain by that.  Add to KNOWN what those calls reach.
 */
void resolve_deferred_calls (const struct program *program,
                             struct known_targets *known);

/* promote.c: the steps of the pass, once inlining has been decided.  */

/* Run REWRITE, which says whether it has changed anything, in each function
   that allocates.  */
void rewrite_after_inlining (bool (*rewrite) (void));

/* Analyze the unit, resolve what calls can be, and return the solved program.
 */
struct program *analyze_and_resolve (struct other_partitions *others);

/* Return the plan for PROGRAM.  One that fails the verifier changes nothing.
 */
struct plan *plan_promotion (struct program *program);

/* Rewrite the versions of PLAN, which are NODES, and say what was done.  */
void carry_out_plan (const struct plan *plan, const vec<cgraph_node *> &nodes);

/* If no transformation can apply, say so of each site of the current function.
   Even the analysis would change the order in which GCC inlines.  */
void remark_on_idleness (void);

#endif
