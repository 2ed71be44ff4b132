/* D's "new T[][](rows, columns)" off the heap.  */

#ifndef MEMOPT_HEAP_REWRITE_D_MATRIX_H
#define MEMOPT_HEAP_REWRITE_D_MATRIX_H

#include "models/request.h"

/* Make REQUEST try SPACE first, for both the array and its rows.  */
void construct_matrix (const struct request *request,
                       const struct space *space);

#endif
