/* Chunks from D's collector.  */

#ifndef MEMOPT_RUNTIME_D_CHUNK_SOURCE_H
#define MEMOPT_RUNTIME_D_CHUNK_SOURCE_H

#include "runtime/chunk-sources.h"

extern const struct chunk_source d_chunks;

/* Whether MODEL is one of druntime's, and the collector scans the static data
   of the current function's unit.  */
bool is_registered_d_allocator (const struct model *model);

#endif
