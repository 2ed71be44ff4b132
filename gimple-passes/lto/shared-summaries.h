/* What the whole-program analysis tells each link-time partition about the
   others.  It rides on the declarations, as attributes.  */

#ifndef MEMOPT_LTO_SHARED_SUMMARIES_H
#define MEMOPT_LTO_SHARED_SUMMARIES_H

#include "escape/translate/program.h"

/* Attach the results of PROGRAM to the functions and constants, as GCC's
   interprocedural passes have left them.  */
void share_summaries (struct program *program);

/* The symbol of PROGRAM that the function NODE is, or is a clone of; or
   null.  */
struct symbol *original_symbol (struct program *program, cgraph_node *node);

bool has_shared_summary (tree function);
/* A number that names FUNCTION in all partitions, or NO_INDEX.  */
int shared_number (tree function);

/* Give SYMBOL the summary that is attached to it, if any.  */
void load_shared_summary (struct program *program, struct symbol *symbol);

#endif
