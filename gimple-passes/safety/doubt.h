/* What is allocated while a block may be dead.  */

#ifndef MEMOPT_SAFETY_DOUBT_H
#define MEMOPT_SAFETY_DOUBT_H

#include "escape/translate/program.h"
#include "ir/points.h"

/* Whether any number of blocks may be allocated, at the points STAY of SYMBOL
   and in the calls there, while one of OBJECT has been made and may be out of
   reach.  Once control leaves STAY, those made so far do not count.  The calls
   at the points GONE allocate nothing.  SYMBOL is the current function.  */
bool allocates_while_in_doubt (const struct program *program,
                               const struct symbol *symbol,
                               const struct points *points, int object,
                               const_sbitmap stay, const_bitmap gone);

#endif
