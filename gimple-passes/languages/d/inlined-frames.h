/* Keeping the inlining of templates from growing frames that may be
 * re-entered.
 */

#ifndef MEMOPT_LANGUAGES_D_INLINED_FRAMES_H
#define MEMOPT_LANGUAGES_D_INLINED_FRAMES_H

#include "ir/gcc.h"

/* Whether memopt has let GCC inline any function of the unit.  */
bool has_more_inlining (void);

/* Bound that in the functions whose uids are in REENTERED.  This undoes what
   it has done before.  */
void bound_inlining (const_bitmap reentered);

#endif
