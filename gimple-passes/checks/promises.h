/* Checking what users promise or demand of their functions.  */

#ifndef MEMOPT_CHECKS_PROMISES_H
#define MEMOPT_CHECKS_PROMISES_H

#include "escape/translate/program.h"

/* Report each parameter in PROGRAM that is said not to escape, but does.  */
void check_unescaping_parameters (const struct program *program);

/* Note which functions can allocate, if any function must not.  This needs the
   whole call graph.  */
void find_allocating_functions (void);

/* Report each call that may allocate in the current function, if it must not.
   All optimization is over.  */
void check_no_heap (void);

#endif
