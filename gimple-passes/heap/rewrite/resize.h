/* Freeing and resizing blocks that may be off the heap.  */

#ifndef MEMOPT_HEAP_REWRITE_RESIZE_H
#define MEMOPT_HEAP_REWRITE_RESIZE_H

#include "models/request.h"

/* Make CALL, which frees a block, skip one that is in SPACE; or any, if SPACE
 * has no test.  */
void guard_free (gcall *call, const struct space *space);

/* Make REQUEST, which resizes a block, handle one that is in the space OLD. If
   it is given no block, it tries the space FRESH.  Either may be null.  */
void guard_resize (const struct request *request, const struct space *old,
                   const struct space *fresh, bool is_sized);

#endif
