/* checks/ has what is for safety rather than speed: warnings, repairs that
   users must ask for, and the checks of what they promise.

   It needs only the analysis.  It guarantees that no valid program changes its
   meaning, and that a warning or error is given only where it is sure.  */

#ifndef MEMOPT_CHECKS_CHECKS_H
#define MEMOPT_CHECKS_CHECKS_H

#include "heap/plan/plan.h"

/* These work on the current function, before it is optimized.  */
void lint_function (void);
void clear_undefined_memory (void);

/* This comes before any function is parsed.  */
void ask_gcc_for_zeros (void);

/* This works on all functions, before any is optimized.  */
void find_dangling_locals (void);

/* Report each parameter in PROGRAM that is said not to escape, but does.  */
void check_unescaping_parameters (const struct program *program);

/* rescue.c: moving a dangling local to the collected heap.  */

/* VARIABLE is a local or a parameter of a function that is not yet
   optimized.  */
void rescue (tree variable);

/* The C and C++ front ends make "return &local" return null.  Undo that in
   FUNCTION, which is just parsed.  */
void restore_returned_addresses (tree function);

/* scopes.c: where the life of a local starts.  GIMPLE does not say.  */

/* Return a place that comes before every mention of LOCAL, and that is
   reached only while it holds nothing; its point is 0 if the variable is never
   named.  This needs dominators.  */
struct crossing find_scope_start (const struct points *points,
                                  const struct local *local);

/* no-heap.c: the check behind MEMOPT_NO_HEAP.  */

/* Note which functions can still allocate, if any function must not, and why
   PLAN has left their sites on the heap.  This needs the whole call graph.  */
void find_allocating_functions (const struct plan *plan);

/* Report each call that may allocate in the current function, if it must not.
   All optimization is over.  */
void check_no_heap (void);

/* unseen.c: remarks on the allocations that memopt has no say in.  */

/* Give one for each call of the current function that allocates in a library.
 */
void remark_on_unseen_allocations (void);

/* annotations.c: keeping what users say of their functions.  */

/* Give the current function the attributes that a model file has for it, and
   keep GCC from inlining or cloning it if that would lose what is said.  */
void apply_annotations (void);

/* used-models.c: telling the user which of their models are of use.  */

/* Note each call of the current function that narrowly misses a model.  */
void check_use_of_models (void);

/* Put in the report whether each model has matched a call of the unit.  */
void record_use_of_models (void);

#endif
