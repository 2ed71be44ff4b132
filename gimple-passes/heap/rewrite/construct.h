/* Doing an allocator's work on other memory.  */

#ifndef MEMOPT_HEAP_REWRITE_CONSTRUCT_H
#define MEMOPT_HEAP_REWRITE_CONSTRUCT_H

#include "models/request.h"

/* The size of a request, at run time.  */
struct extent
{
  tree count, bytes;
  tree room; /* BYTES with the allocator's slack, a multiple of BLOCK_ALIGN. */
};

/* Make REQUEST, which is for a new block, try SPACE first.  */
void construct (const struct request *request, const struct space *space,
                bool is_sized);

/* The rest is for the runtimes.  */

/* Likewise, within DETOUR, which goes round REQUEST's call.  */
void emit_construction (struct detour *detour, const struct request *request,
                        const struct space *space, bool is_sized);

/* Return the extent of COUNT elements of REQUEST, or go to TOO_LARGE if SPACE
   serves no request so large.  */
struct extent emit_extent (struct emitter *code, const struct request *request,
                           const struct space *space, tree count,
                           basic_block too_large);

/* What to ask a space for, if the block of REQUEST needs ROOM.  */
struct block_request block_request_for (const struct request *request,
                                        tree room);

/* Return a sized block of SPACE for REQUEST, with DIRT, or go to FULL.  */
tree emit_sized_block (struct emitter *code, const struct space *space,
                       struct block_request request, tree dirt,
                       basic_block full);

/* The fields of a sized BLOCK's header.  Its *dirt* is 0 unless it is of the
   kind that starts as zeros.  Then all its room is zeros past so many bytes.
 */
tree block_room (tree block);
tree block_dirt (tree block);

/* Clear the BYTES at BLOCK, unless REQUEST leaves them undefined.  */
void emit_blank (struct emitter *code, const struct request *request,
                 tree block, tree bytes);

/* Fill BLOCK, of which ZEROED bytes are to be cleared if it starts as zeros.
 */
void emit_contents (struct detour *detour, const struct request *request,
                    tree block, struct extent extent, tree zeroed);

/* Make BLOCK, of EXTENT, the result of the call that DETOUR goes round.  */
void emit_result (struct detour *detour, const struct request *request,
                  tree block, struct extent extent);

#endif
