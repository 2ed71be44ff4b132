/* Lengthening D arrays off the heap.  */

#ifndef MEMOPT_HEAP_REWRITE_D_GROWTH_H
#define MEMOPT_HEAP_REWRITE_D_GROWTH_H

#include "models/request.h"

/* The hook "grow".  */
void grow_array (const struct request *request, const struct space *space,
                 bool adopt, const struct reservation *reserved);

#endif
