/* Chunks from D's collector.  */

#ifndef MEMOPT_HEAP_CHUNKS_D_SOURCE_H
#define MEMOPT_HEAP_CHUNKS_D_SOURCE_H

#include "heap/chunks/sources.h"

extern const struct chunk_source d_chunks;

#endif
