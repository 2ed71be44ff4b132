/* checks/ has what is for safety rather than speed: warnings, repairs that
   users must ask for, and the checks of what they promise.

   It needs only the analysis.  It guarantees that no valid program changes its
   meaning, and that a warning or error is given only where it is sure.  */

#ifndef MEMOPT_CHECKS_CHECKS_H
#define MEMOPT_CHECKS_CHECKS_H

#include "escape/translate/program.h"

/* These work on the current function, before it is optimized.  */
void lint_function (void);
void clear_undefined_memory (void);

/* This comes before any function is parsed.  */
void ask_gcc_for_zeros (void);

/* This works on all functions, before any is optimized.  */
void find_dangling_locals (void);

/* Report each parameter in PROGRAM that is said not to escape, but does.  */
void check_unescaping_parameters (const struct program *program);

#endif
