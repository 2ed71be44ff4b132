/* The SSA names that surely point into the latest block of one site, and what
   is done with them.  */

#ifndef MEMOPT_HEAP_PLAN_ALIASES_H
#define MEMOPT_HEAP_PLAN_ALIASES_H

#include "heap/plan/plan.h"

struct aliases
{
  const struct program *program;
  const struct symbol *symbol;
  auto_vec<tree> names;
  auto_vec<gimple *> mixed_phis; /* Those that also merge other pointers.  */
  auto_vec<struct alias_use> uses;
  bool null_tested;
};

/* Find the aliases of BLOCK and their uses.  Return false if they are too
   many, or if one is where no code can go.  */
bool find_aliases (struct aliases *self, tree block);

#endif
