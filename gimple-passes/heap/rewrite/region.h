/* The code that works a region: a buffer in some frame, with a cursor.

   A region that is lent starts with a header of two words: the cursor, as an
   offset from the start, and the size.  Otherwise the cursor is a register.  A
   block that may be resized has a header too: its room, and whether it is of
   the kind that starts as zeros.  */

#ifndef MEMOPT_HEAP_REWRITE_REGION_H
#define MEMOPT_HEAP_REWRITE_REGION_H

#include "runtime/request.h"
#include "ir/emitter.h"

#define REGION_HEADER_BYTES BLOCK_ALIGN
#define BLOCK_HEADER_BYTES BLOCK_ALIGN

/* How many levels of lifetime a region tells apart.  */
#define MAX_LEVELS 3

struct region
{
  tree start;  /* Its address.  */
  tree cursor; /* A register or memory.  */
  tree size;   /* A constant or memory.  */
  /* Where the cursor must stop: SIZE, unless the region is recycled.  */
  tree limit;
  bool has_header;
  /* By level after the first: registers that hold an offset past all blocks of
     the levels before.  */
  tree floors[MAX_LEVELS];
};

/* The type of a pointer to a region's header.  */
tree region_pointer_type (void);

/* The region in the local BUFFER, and the one at the address START.  */
struct region own_region (tree buffer, bool is_lent, bool is_recycled);
struct region lent_region (tree start);

/* The offset at which the local REGION is cut in two, if it is recycled.  */
HOST_WIDE_INT middle_of (const struct region *region);

void emit_open_region (struct emitter *code, const struct region *region);
/* Give back the room of all blocks from LEVEL on.  */
void emit_empty_region (struct emitter *code, const struct region *region,
                        int level);

/* Make OFFSET the floor of the levels after LEVEL.  */
void emit_floors (struct emitter *code, const struct region *region, int level,
                  tree offset);

/* Return the offset of POINTER into REGION, or go to OUTSIDE.  */
tree emit_offset_in_region (struct emitter *code, const struct region *region,
                            tree pointer, basic_block outside);

struct block_request
{
  tree room; /* A multiple of BLOCK_ALIGN.  */
  unsigned align;
  tree zeroed; /* What to record in a header, or null for no header.  */
  tree from;   /* The first free offset, or null for the cursor.  */
};

/* Return a new block of REGION, or go to FULL.  */
tree emit_take (struct emitter *code, const struct region *region,
                struct block_request request, basic_block full);

/* The fields of BLOCK's header.  */
tree block_room (tree block);
tree block_zeroed (tree block);

#endif
