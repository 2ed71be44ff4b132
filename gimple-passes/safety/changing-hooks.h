/* Objects that are freed through a table of hooks that may be written.  */

#ifndef MEMOPT_SAFETY_CHANGING_HOOKS_H
#define MEMOPT_SAFETY_CHANGING_HOOKS_H

#include "heap/plan/plan.h"

/* Whether MEMBER of SYMBOL, which is LIVE at some of its POINTS, may be passed
   to a hook other than the one that the table starts with.  */
bool may_meet_other_hook (const struct program *program,
                          const struct symbol *symbol,
                          const struct points *points, struct member member,
                          const_sbitmap live);

#endif
