/* What the two files for regions share, and the region that a caller lends. */

#ifndef MEMOPT_HEAP_REWRITE_REGION_H
#define MEMOPT_HEAP_REWRITE_REGION_H

#include "heap/rewrite/storage.h"

/* The type of a pointer to a region's header.  */
tree region_pointer_type (void);

/* The region of MODE whose header is at the address START.  */
struct placed_storage lent_region (tree start, struct region_mode mode);

/* The space of a region of MODE.  */
struct space region_space (struct region_mode mode);

/* If the region SELF stops at its first block that goes to the heap, have the
   call SITE, which such a block comes to, stop it.  */
void stop_at_fallback (const struct placed_storage *self, gcall *site);

/* Return the value of STATE, which is a constant, a register or memory.  */
tree emit_state (struct emitter *code, tree state);

#endif
