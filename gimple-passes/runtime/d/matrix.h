/* D's "new T[][](rows, columns)" in a region.  */

#ifndef MEMOPT_RUNTIME_D_MATRIX_H
#define MEMOPT_RUNTIME_D_MATRIX_H

#include "heap/rewrite/region.h"

/* Make REQUEST try REGION first, for both the array and its rows.  */
void construct_matrix (const struct request *request,
                       const struct region *region);

#endif
