/* Lengthening D arrays in a region.  */

#ifndef MEMOPT_RUNTIME_D_GROWTH_H
#define MEMOPT_RUNTIME_D_GROWTH_H

#include "heap/rewrite/region.h"

/* Make REQUEST, which lengthens an array, try REGION first.  If ADOPT, the
   array may move there from wherever it is; otherwise only if it is null.  */
void grow_in_region (const struct request *request,
                     const struct region *region, bool adopt);

#endif
