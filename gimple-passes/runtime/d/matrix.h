/* D's "new T[][](rows, columns)" off the heap.  */

#ifndef MEMOPT_RUNTIME_D_MATRIX_H
#define MEMOPT_RUNTIME_D_MATRIX_H

#include "runtime/request.h"

/* Make REQUEST try SPACE first, for both the array and its rows.  */
void construct_matrix (const struct request *request,
                       const struct space *space);

#endif
