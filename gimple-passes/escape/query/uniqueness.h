/* Which arrays can grow without anyone's noticing how.  */

#ifndef MEMOPT_ESCAPE_QUERY_UNIQUENESS_H
#define MEMOPT_ESCAPE_QUERY_UNIQUENESS_H

#include "escape/translate/program.h"

/* Clear MARK_GROWN from each object of SYMBOL's graph that is only ever grown
 * through the one slice that refers to it.  If that slice is the caller's,
 * give it MARK_APPENDED instead.  */
void check_growths (const struct program *program, struct symbol *symbol);

/* Clear it from all fresh objects.  The whole-program stage has no body to
   check, and only decides which bodies a partition gets to see.  */
void presume_unique_growths (struct symbol *symbol);

/* Whether nothing can tell if the array of GROWTH moves, wherever it is.  */
bool may_move_array (const struct symbol *symbol, struct growth growth);

#endif
