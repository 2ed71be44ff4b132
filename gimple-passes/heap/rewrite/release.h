/* Freeing a large block of a collected heap once it is dead.  */

#ifndef MEMOPT_HEAP_REWRITE_RELEASE_H
#define MEMOPT_HEAP_REWRITE_RELEASE_H

#include "models/request.h"

/* What one copy of a function keeps for the block of one site.  */
struct early_free
{
  const struct model *model;
  tree block; /* A register: the block, if it is large.  */
};

/* The size of the largest block that is cheaper to collect than to free.  */
HOST_WIDE_INT largest_small_block (void);

/* Whether REQUEST's allocator has a way to free its block.  */
bool can_free_early (const struct request *request);

struct early_free declare_early_free (const struct model *model);

/* Have REQUEST leave its block to EARLY_FREE, if it is large.  */
void note_large_block (const struct request *request,
                       const struct early_free *early_free);

/* Free the block of EARLY_FREE, if there is one.  */
void emit_early_free (struct emitter *code,
                      const struct early_free *early_free);

#endif
