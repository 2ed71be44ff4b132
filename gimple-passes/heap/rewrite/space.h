/* Memory that stands in for the heap, as the code that does an allocator's
   work sees it.  heap/rewrite/ has the kinds.  */

#ifndef MEMOPT_HEAP_REWRITE_SPACE_H
#define MEMOPT_HEAP_REWRITE_SPACE_H

#include "ir/emitter.h"
#include "models/model.h"

/* What both collectors align every block to.  */
#define BLOCK_ALIGN 16

/* A block that may be resized is *sized*: it follows a header with its room,
   and with how much of it may not be zeros.  */
#define BLOCK_HEADER_BYTES BLOCK_ALIGN

struct block_request
{
  gcall *site;
  tree room; /* A multiple of BLOCK_ALIGN.  */
  unsigned align;
  bool is_sized;
  /* The kind of chunk that it may be in, which may not be a constant.  */
  tree kind;
};

/* What is used of a block has BYTES from POINTER, which need not be the
   block's start, and is to have NEW_BYTES.  */
struct extension
{
  tree pointer, bytes, new_bytes;
  tree kind;             /* As in a request.  */
  basic_block done;      /* Where to go if it now has.  */
  basic_block blocked;   /* If another block follows it.  */
  basic_block full;      /* If it is the last, and there is no more room.  */
  basic_block elsewhere; /* If it is not among the latest blocks.  */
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
  /* Whether GCC is to be told that its blocks overlap nothing (ir/fresh.h). */
  bool has_fresh_blocks;

  /* Return a new block, or go to FULL.  */
  tree (*take) (struct emitter *code, const struct space *space,
                struct block_request request, basic_block full);
  /* Go to OUTSIDE unless POINTER is in the space.  */
  void (*owns) (struct emitter *code, const struct space *space, tree pointer,
                basic_block outside);
  /* Free BLOCK for a call with MODEL, or go to OUTSIDE.  */
  void (*release) (struct emitter *code, const struct space *space, tree block,
                   const struct model *model, basic_block outside);
  /* Lengthen a block where it is.  This ends CODE's block.  */
  void (*extend) (struct emitter *code, const struct space *space,
                  struct extension extension);
};

#endif
