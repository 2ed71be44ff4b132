/* Functions that touch no memory but their own and what their arguments point
   at.

   GCC works that out too, but forgets it once it has optimized their loops. */

#ifndef MEMOPT_ESCAPE_QUERY_CONFINEMENT_H
#define MEMOPT_ESCAPE_QUERY_CONFINEMENT_H

#include "escape/translate/program.h"

/* Whether the current function may be one, going by its statements alone.  */
bool may_be_confined (void);

/* Note whether the current function, whose graph SYMBOL has, is one.  */
void note_confinement (const struct symbol *symbol);

/* Whether CALL is of one.  Such a call does not synchronize, either.  */
bool is_confined_call (const gcall *call);

#endif
