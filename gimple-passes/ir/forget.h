/* Withdrawing what a program has said of the independence of its accesses.

   Restrict, ivdep and simd speak of objects.  GCC applies them to addresses,
   which is wrong once two objects take turns in the same storage.  */

#ifndef MEMOPT_IR_FORGET_H
#define MEMOPT_IR_FORGET_H

#include "ir/gcc.h"

/* Take the access to BASE out of any restrict clique.  */

inline void
leave_clique (tree base)
{
  if (TREE_CODE (base) == MEM_REF || TREE_CODE (base) == TARGET_MEM_REF)
    MR_DEPENDENCE_CLIQUE (base) = MR_DEPENDENCE_BASE (base) = 0;
}

inline bool
visit_leaving_clique (gimple *, tree base, tree, void *)
{
  leave_clique (base);
  return false;
}

inline void
forget_restrict (gimple *statement)
{
  walk_references (statement, NULL, visit_leaving_clique, visit_leaving_clique,
                   NULL);
}

/* Let the rounds of each loop around STATEMENT depend on one another.  The
   private arrays of an OpenMP loop are only as long as its safelen.  */

inline void
forget_safelen (const gimple *statement)
{
  for (class loop *loop = gimple_bb (statement)->loop_father; loop;
       loop = loop_outer (loop))
    {
      loop->safelen = 0;
      loop->dont_vectorize |= loop->simduid != NULL_TREE;
    }
}

#endif
