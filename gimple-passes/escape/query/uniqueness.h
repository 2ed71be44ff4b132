/* Which D arrays can grow without anyone's noticing how.  */

#ifndef MEMOPT_ESCAPE_QUERY_UNIQUENESS_H
#define MEMOPT_ESCAPE_QUERY_UNIQUENESS_H

#include "escape/translate/program.h"

/* Clear MARK_GROWN from each fresh object of SYMBOL's graph that is only ever
   grown through the one slice that refers to it.  */
void check_growths (struct symbol *symbol);

#endif
