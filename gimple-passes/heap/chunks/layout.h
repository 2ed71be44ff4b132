/* The data behind chunks, for the files that emit code to work them.

   A region's room is in *pieces*: its buffer in the frame, and then each of
   its chunks.  The region's header describes the current piece.  A chunk
   starts with a copy of the header as it was before, and so describes the next
   older piece.  */

#ifndef MEMOPT_HEAP_CHUNKS_LAYOUT_H
#define MEMOPT_HEAP_CHUNKS_LAYOUT_H

#include "ir/emitter.h"

/* Part of the name of a cache that several objects share.  It must change with
   the layout, since objects of several releases may be linked.  */
#define CHUNK_VERSION "2"

/* A region's header is as much as it needs of this.  It is kept short, since a
   function that may be re-entered has 64 bytes for it and the buffer.

     struct header
     {
       char *cursor, *limit;  // The limit is the end of the piece.
       uint32_t size;         // Of the piece.
       int32_t wait;          // How many requests that find no room go to the
                              // heap before one asks for a chunk.
       struct chunk *chunk;   // Null if the piece is the buffer.
       uint32_t live, served; // Where the program frees its blocks: the bytes
                              // of those that the piece has, and how many it
                              // has given room to.
     };

   A recycled region has the chunk of its idle half in the place of the last
   two.  These are the indices of the words.  */
#define PAIR_WORDS (2 * (int)sizeof (int32_t) / (int)WORD_BYTES)
#define REGION_CURSOR 0
#define REGION_LIMIT 1
#define REGION_SIZE_AND_WAIT 2
#define REGION_CHUNK (REGION_SIZE_AND_WAIT + PAIR_WORDS)
#define REGION_COUNTS (REGION_CHUNK + 1)
#define REGION_OTHER_CHUNK REGION_COUNTS
#define REGION_WORDS (REGION_COUNTS + PAIR_WORDS)

/* The wait of a region that is to ask for no further chunk.  */
#define SPENT build_int_cst (integer_type_node, INT32_MAX)

/* The words of a chunk.  They are at the start of its memory, unless that is a
   collector's and is not scanned: the links must be.  */
enum chunk_word
{
  CHUNK_RESERVED, /* For its source.  */
  CHUNK_MEMORY,
  CHUNK_SIZE, /* Of that.  */
  /* Addresses that are known to be in no older piece.  */
  CHUNK_GAP,
  CHUNK_GAP_BYTES,
  CHUNK_OLDER, /* The copy of the header.  */
  /* In a cache: the bytes of this chunk and all after it.  */
  CHUNK_CACHED_BYTES = CHUNK_GAP
};

/* The next older chunk of its region, or the next in a cache.  */
#define CHUNK_NEXT (CHUNK_OLDER + REGION_CHUNK)
#define CHUNK_WORDS (CHUNK_OLDER + REGION_WORDS)

/* The word at INDEX from POINTER: as an integer or as an address.  */

inline tree
number_word (tree pointer, int index)
{
  return memory_at (sizetype, pointer, index * WORD_BYTES);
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

/* The short fields of the header at HEADER.  */

inline tree
region_size (tree header)
{
  return memory_at (uint32_type_node, header,
                    REGION_SIZE_AND_WAIT * WORD_BYTES);
}

inline tree
region_wait (tree header)
{
  return memory_at (integer_type_node, header,
                    REGION_SIZE_AND_WAIT * WORD_BYTES + sizeof (int32_t));
}

inline tree
region_live (tree header)
{
  return memory_at (uint32_type_node, header, REGION_COUNTS * WORD_BYTES);
}

inline tree
region_served (tree header)
{
  return memory_at (uint32_type_node, header,
                    REGION_COUNTS * WORD_BYTES + sizeof (int32_t));
}

/* FIELD = FIELD OPERATION AMOUNT.  Return the result.  */

inline tree
emit_count (struct emitter *code, tree field, enum tree_code operation,
            tree amount)
{
  tree result = emit_binary (code, operation, emit_read (code, field), amount);
  emit_assign (code, field, result);
  return result;
}

inline tree
emit_addition (struct emitter *code, tree field, int amount)
{
  return emit_count (code, field, PLUS_EXPR,
                     build_int_cst (integer_type_node, amount));
}

/* Return the size, or the start, of the piece that the header at HEADER
   describes.  */

inline tree
emit_piece_size (struct emitter *code, tree header)
{
  return emit_convert (code, sizetype, emit_read (code, region_size (header)));
}

inline tree
emit_piece_start (struct emitter *code, tree header)
{
  tree limit = emit_word (code, header, REGION_LIMIT);
  return emit_binary (code, MINUS_EXPR, limit, emit_piece_size (code, header));
}

#endif
