/* Telling an address that surely outlasts a call from one that only may.  */

#ifndef MEMOPT_ESCAPE_QUERY_SURE_ESCAPES_H
#define MEMOPT_ESCAPE_QUERY_SURE_ESCAPES_H

#include "escape/translate/program.h"

/* The statements of a solved PROGRAM that write memory.  */
struct writers *writers_new (const struct program *program);
void writers_free (struct writers *writers);

/* Whether PATH ends in a global or with the caller, and each store on it can
   come to its function's return with nothing that could undo it.  */
bool surely_escapes (struct writers *writers, int path);

#endif
