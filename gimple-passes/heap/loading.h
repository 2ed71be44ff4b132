/* Finding and analyzing the functions that a block can come to.  */

#ifndef MEMOPT_HEAP_LOADING_H
#define MEMOPT_HEAP_LOADING_H

#include "escape/translate/program.h"

/* Return the solved program of the functions that allocate, their callers for
   as long as blocks come out, and all that those call.  Unless ABOUT_SITES, it
   has only the functions whose parameters are said not to escape.  */
struct program *analyze_unit (bool about_sites);

#endif
