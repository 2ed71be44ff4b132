/* D's "new T[][](rows, columns)" in a region.  */

#ifndef MEMOPT_MATRIX_H
#define MEMOPT_MATRIX_H

#include "heap/region.h"

/* Make ALLOCATION try REGION first, for both the array and its rows.  */
void construct_matrix (const struct allocation *allocation,
                       const struct region *region);

#endif
