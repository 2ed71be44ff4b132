/* Moving heap objects into frames.  */

#ifndef MEMOPT_HEAP_PROMOTE_H
#define MEMOPT_HEAP_PROMOTE_H

/* This works on all functions, once inlining has been decided.  */
void promote_allocations (void);

/* If no transformation can apply, say so of each site of the current function.
   Even the analysis would change the order in which GCC inlines.  */
void remark_on_idleness (void);

#endif
