/* Doing an allocator's work on other storage.  */

#ifndef MEMOPT_HEAP_REWRITE_CONSTRUCT_H
#define MEMOPT_HEAP_REWRITE_CONSTRUCT_H

#include "runtime/d/concatenation.h"
#include "heap/rewrite/region.h"

/* The size of a request, at run time.  */
struct extent
{
  tree count, bytes;
  tree room; /* BYTES with the allocator's slack, a multiple of BLOCK_ALIGN. */
};

/* Replace REQUEST with the local variable SLOT, which is large enough.  */
void construct_in_slot (const struct request *request, tree slot);

/* Make REQUEST try REGION first.  A SIZED block gets a header.  */
void construct_in_region (const struct request *request,
                          const struct region *region, bool sized);

/* Likewise, within DETOUR, which goes round REQUEST's call.  */
void emit_construction (struct detour *detour, const struct request *request,
                        const struct region *region, bool sized);

/* Return the extent of COUNT elements of REQUEST, or go to TOO_LARGE if
   that is not null and they exceed the size limit.  */
struct extent emit_extent (struct emitter *code, const struct request *request,
                           tree count, basic_block too_large);

/* Give the BYTES at BLOCK the first contents of REQUEST's elements.  */
void emit_fill (struct emitter *code, const struct request *request,
                tree block, tree bytes);

/* Make BLOCK, of EXTENT, the result of the call that DETOUR goes round.  */
void emit_result (struct detour *detour, const struct request *request,
                  tree block, struct extent extent);

/* Fill VARIABLE with POISON if that is asked for, or else with zeros, from the
   offset FIRST up to END.  */
void emit_overwrite (struct emitter *code, tree variable, tree first,
                     tree end);

void emit_memset (struct emitter *code, tree to, int byte, tree bytes);
void emit_memmove (struct emitter *code, tree to, tree from, tree bytes);

#endif
