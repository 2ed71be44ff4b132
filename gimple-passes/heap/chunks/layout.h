/* The data behind chunks, for the files that emit code to work them.

   A region's room is in *pieces*: its buffer in the frame, and then each of
   its chunks.  The region's header describes the current piece.  A chunk
   starts with a copy of the header as it was before, and so describes the next
   older piece.  */

#ifndef MEMOPT_HEAP_CHUNKS_LAYOUT_H
#define MEMOPT_HEAP_CHUNKS_LAYOUT_H

#include "models/models.h"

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

/* What a chunk has besides its blocks.  An allocator may align it less.  */
#define CHUNK_OVERHEAD (CHUNK_WORDS * WORD_BYTES + BLOCK_ALIGN)

/* How many words the header of a region with chunks of KIND has.  */
int header_words (int kind);

/* The size of the largest block that a chunk of KIND may have.  */
HOST_WIDE_INT largest_collected_block (int kind);

/* A larger block is not put in such a chunk.  */
#define LARGEST_LISTED_BYTES 1024

#endif
