/* Keeping a dead block until its site next calls the allocator.  */

#ifndef MEMOPT_HEAP_REWRITE_PARKING_H
#define MEMOPT_HEAP_REWRITE_PARKING_H

#include "runtime/hooks.h"

/* The size of the largest block that MODEL's allocator lets be parked.  */
HOST_WIDE_INT largest_parked_block (const struct model *model);

/* Return a new static variable to park one block in.  */
tree declare_lot (void);

/* What emit_parking needs to know of a block of BYTES that MODEL's allocator
   has just returned, and that is SCANNED or not.  */
tree emit_parking_note (struct emitter *code, const struct model *model,
                        tree bytes, bool scanned);

/* Leave BLOCK in LOT.  This calls nothing of the collector.  */
void emit_parking (struct emitter *code, const struct model *model, tree lot,
                   tree block, tree note);

/* Empty LOT.  Return the block that is to be freed, which may be null.  */
tree emit_unparking (struct emitter *code, const struct model *model,
                     tree lot);

#endif
