/* How much code each function may have copied for its sake.  */

#ifndef MEMOPT_HEAP_PLAN_CODE_BUDGET_H
#define MEMOPT_HEAP_PLAN_CODE_BUDGET_H

#include "escape/translate/program.h"

/* The code of SYMBOL, as it stands in NODE, which may be inlined.  */
struct occurrence
{
  cgraph_node *node;
  const struct symbol *symbol;
};

/* Share out the growth that a program of PROGRAM_SIZE is allowed among the
   functions that have the given OCCURRENCES.  Set in CLONED, unless it is
   null, the symbols that those would copy.  */
void share_out_code_budget (const struct program *program,
                            const vec<struct occurrence> &occurrences,
                            HOST_WIDE_INT program_size, bitmap cloned);

/* The most that the clones for FUNCTION may come to, in estimated
   instructions.  */
int code_budget_of (tree function);

#endif
