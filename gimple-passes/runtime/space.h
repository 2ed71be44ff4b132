/* Memory that stands in for the heap, as the code that does an allocator's
   work sees it.  heap/rewrite/ has the kinds.

   A *position* is an integer that says where in the space a byte is.  */

#ifndef MEMOPT_RUNTIME_SPACE_H
#define MEMOPT_RUNTIME_SPACE_H

#include "ir/emitter.h"

/* What both collectors align every block to.  */
#define BLOCK_ALIGN 16

/* A block that may be resized is *sized*: it follows a header with its room,
   and with whether it is of the kind that starts as zeros.  */
#define BLOCK_HEADER_BYTES BLOCK_ALIGN

struct block_request
{
  gcall *site;
  tree room; /* A multiple of BLOCK_ALIGN.  */
  unsigned align;
  bool is_sized;
  /* The position and the room of a sized block that it replaces, or null.  If
     that is the last one, the new block takes its place.  */
  tree old_position, old_room;
};

/* What is used of a block has BYTES from POSITION, which need not be the
   block's start, and is to have NEW_BYTES.  */
struct extension
{
  tree position, bytes, new_bytes;
  basic_block done;    /* Where to go if it now has.  */
  basic_block blocked; /* If it must move.  */
  basic_block full;    /* If the space has no room for it.  */
};

/* Registers: the block at START has BYTES, which are 0 if none is reserved. */
struct reservation
{
  tree start, bytes;
};

struct space
{
  /* The size of the largest request that it serves.  */
  HOST_WIDE_INT largest;
  /* If it is one block that any request of the site fits, the size of that. */
  tree fixed_size;

  /* Return a new block, or go to FULL.  */
  tree (*take) (struct emitter *code, const struct space *space,
                struct block_request request, basic_block full);
  /* Return the position of POINTER, or go to OUTSIDE.  */
  tree (*owns) (struct emitter *code, const struct space *space, tree pointer,
                basic_block outside);
  /* Free BLOCK, or go to OUTSIDE.  */
  void (*release) (struct emitter *code, const struct space *space, tree block,
                   basic_block outside);
  /* Lengthen a block where it is.  This ends CODE's block.  */
  void (*extend) (struct emitter *code, const struct space *space,
                  struct extension extension);
};

#endif
