/* Locals that only ever hold constants.  */

#ifndef MEMOPT_LOCALS_COPIES_CONSTANTS_H
#define MEMOPT_LOCALS_COPIES_CONSTANTS_H

#include "ir/mentions.h"
#include "locals/examine.h"

/* Whether LOCAL looks like a table, going by the statements that name it.  */
bool looks_constant (const struct local *local);

/* Replace LOCAL, which looks so, by static data if FRAME shows that to be
   safe.  Return whether that was done.  */
bool make_constant (const struct frame *frame, const struct local *local);

#endif
