/* Chunks from D's collector.  */

#ifndef MEMOPT_RUNTIME_D_CHUNK_SOURCE_H
#define MEMOPT_RUNTIME_D_CHUNK_SOURCE_H

#include "runtime/chunk-sources.h"

extern const struct chunk_source d_chunks;

#endif
