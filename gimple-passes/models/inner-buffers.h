/* The buffers inside libstdc++'s strings and hash tables.  */

#ifndef MEMOPT_MODELS_INNER_BUFFERS_H
#define MEMOPT_MODELS_INNER_BUFFERS_H

#include "ir/gcc.h"

/* Make the addresses of a table's own bucket in the current function such that
   they are known for what they are.  */
void mark_single_buckets (void);

/* If REFERENCE is such a buffer, its size; otherwise 0.  */
HOST_WIDE_INT span_of_inner_buffer (tree reference);

#endif
