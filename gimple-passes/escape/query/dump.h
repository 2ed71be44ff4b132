/* The analysis of a function, in the dump of the current pass.  */

#ifndef MEMOPT_ESCAPE_QUERY_DUMP_H
#define MEMOPT_ESCAPE_QUERY_DUMP_H

#include "escape/translate/program.h"

/* Print what SYMBOL has of facts, a graph and a summary.  */
void dump_analysis (const struct program *program,
                    const struct symbol *symbol);

/* Print what the ID of a fresh object names.  */
void dump_site (const struct program *program, int id);

#endif
