/* Remarks on the allocations that memopt has no say in.  */

#ifndef MEMOPT_CHECKS_UNSEEN_H
#define MEMOPT_CHECKS_UNSEEN_H

#include "ir/gcc.h"

/* Give one for each call of the current function that allocates in a library.
 */
void remark_on_unseen_allocations (void);

#endif
