/* Telling an address that surely outlasts a call from one that only may.  */

#ifndef MEMOPT_ESCAPE_QUERY_SURE_ESCAPES_H
#define MEMOPT_ESCAPE_QUERY_SURE_ESCAPES_H

#include "escape/translate/program.h"
#include "support/verdicts.h"

/* The statements of a solved PROGRAM that write memory.  */
struct writers *writers_new (const struct program *program);
void writers_free (struct writers *writers);

/* These refuse if an address surely ends in a global or with the caller: each
   store on its way can come to its function's return with nothing that could
   undo it.  One is for the pointer at POSITION among the parameters of SYMBOL,
   and the other for a VARIABLE whose address is never compared.  */
struct verdict check_parameter (struct writers *writers,
                                const struct symbol *symbol, int position);
struct verdict check_variable (struct writers *writers,
                               const struct symbol *symbol,
                               struct local_variable variable);

#endif
