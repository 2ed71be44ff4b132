/* The region that a caller lends.  */

#ifndef MEMOPT_HEAP_REWRITE_REGION_H
#define MEMOPT_HEAP_REWRITE_REGION_H

#include "heap/rewrite/storage.h"

/* The type of a pointer to a region's header.  */
tree region_pointer_type (void);

/* The region whose header is at the address START.  */
struct placed_storage lent_region (tree start);

#endif
