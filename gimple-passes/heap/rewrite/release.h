/* Freeing and resizing blocks that may be in a region.  */

#ifndef MEMOPT_HEAP_REWRITE_RELEASE_H
#define MEMOPT_HEAP_REWRITE_RELEASE_H

#include "heap/rewrite/region.h"

/* Make CALL, which frees a block, skip one that is in REGION; or any, if
   REGION is null.  */
void guard_free (gcall *call, const struct region *region);

/* Make REQUEST, which resizes a block, handle one that is in the region
   OLD. If it is given no block, it tries the region FRESH, with a header if
   SIZED. Either region may be null.  */
void guard_resize (const struct request *request, const struct region *old,
                   const struct region *fresh, bool sized);

#endif
