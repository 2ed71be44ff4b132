/* Lengthening D arrays in a region.  */

#ifndef MEMOPT_GROWTH_H
#define MEMOPT_GROWTH_H

#include "heap/region.h"

/* Make ALLOCATION, which lengthens an array, try REGION first.  If ADOPT, the
   array may move there from wherever it is; otherwise only if it is null.  */
void grow_in_region (const struct allocation *allocation,
                     const struct region *region, bool adopt);

#endif
