/* The data behind chunks, for the files that emit code to work them.

   A region's room is in *pieces*: its buffer in the frame, and then each of
   its chunks.  The region's header describes the current piece.  A chunk
   starts with a copy of the header as it was before, and so describes the next
   older piece.  */

#ifndef MEMOPT_RUNTIME_CHUNK_LAYOUT_H
#define MEMOPT_RUNTIME_CHUNK_LAYOUT_H

#include "ir/emitter.h"

/* Part of the name of a cache that several objects share.  It must change with
   the layout, since objects of several releases may be linked.  */
#define CHUNK_VERSION "2"

/* The words of a region's header.  It has only as many as it needs.  */
enum region_word
{
  REGION_CURSOR,
  REGION_LIMIT, /* The end of the piece.  */
  /* How many requests that find no room go to the heap before one asks for a
     chunk.  */
  REGION_WAIT,
  REGION_BASE,  /* The start of the piece.  */
  REGION_CHUNK, /* Null if the piece is the buffer.  */
  /* Where the program frees its blocks: how many the piece has that are not
     freed, and how many it has handed out.  */
  REGION_LIVE,
  REGION_SERVED,
  REGION_WORDS,
  /* Elsewhere, in a recycled region: the chunk of the half that is idle.  */
  REGION_OTHER_CHUNK = REGION_LIVE
};

/* The REGION_WAIT of a region that is to ask for no further chunk.  */
#define SPENT TYPE_MAX_VALUE (ssizetype)

/* The words of a chunk.  They are at the start of its memory, unless that is a
   collector's and is not scanned: the links must be.  */
enum chunk_word
{
  CHUNK_RESERVED, /* For its source.  */
  CHUNK_OLDER,    /* The copy of the header.  */
  /* The next older chunk of its region, or the next in a cache.  */
  CHUNK_NEXT = CHUNK_OLDER + REGION_CHUNK,
  CHUNK_MEMORY = CHUNK_OLDER + REGION_WORDS,
  CHUNK_SIZE, /* Of that.  */
  /* Addresses that are known to be in no older piece.  */
  CHUNK_GAP,
  CHUNK_GAP_BYTES,
  /* In a cache: the bytes of this chunk and all after it.  */
  CHUNK_CACHED_BYTES = CHUNK_GAP,
  CHUNK_WORDS = CHUNK_GAP_BYTES + 1
};

/* The word at INDEX from POINTER: unsigned, signed, or as an address.  */

inline tree
number_word (tree pointer, int index)
{
  return memory_at (sizetype, pointer, index * WORD_BYTES);
}

inline tree
signed_word (tree pointer, int index)
{
  return memory_at (ssizetype, pointer, index * WORD_BYTES);
}

inline tree
pointer_word (tree pointer, int index)
{
  return memory_at (ptr_type_node, pointer, index * WORD_BYTES);
}

inline tree
emit_word (struct emitter *code, tree pointer, int index)
{
  return emit_read (code, number_word (pointer, index));
}

/* Add AMOUNT to WORD, and return the sum.  */

inline tree
emit_addition (struct emitter *code, tree word, int amount)
{
  tree sum = emit_binary (code, PLUS_EXPR, emit_read (code, word),
                          ssize_int (amount));
  emit_assign (code, word, sum);
  return sum;
}

/* Return the size of the piece that the header at HEADER describes.  */

inline tree
emit_piece_size (struct emitter *code, tree header)
{
  tree limit = emit_word (code, header, REGION_LIMIT);
  return emit_binary (code, MINUS_EXPR, limit,
                      emit_word (code, header, REGION_BASE));
}

#endif
