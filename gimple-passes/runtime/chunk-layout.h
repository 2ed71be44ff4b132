/* The data behind chunks, for the files that emit their helpers.  Any change
   to it needs a new CHUNK_VERSION, since objects of several releases may be
   linked.  */

#ifndef MEMOPT_RUNTIME_CHUNK_LAYOUT_H
#define MEMOPT_RUNTIME_CHUNK_LAYOUT_H

#include "ir/functions.h"
#include "runtime/chunk-sources.h"

#define CHUNK_VERSION 1

/* The words of a chunk.  They are at the start of its memory, unless that is a
   collector's and is not scanned: the links must be.  */
enum chunk_word
{
  CHUNK_RESERVED, /* For its source.  */
  CHUNK_PREVIOUS, /* In its region, or in a cache.  */
  /* The bounds of the piece that its region had before.  */
  CHUNK_PREVIOUS_BASE,
  CHUNK_PREVIOUS_LIMIT,
  CHUNK_LIMIT, /* The end of what its region may have used.  */
  CHUNK_MEMORY,
  CHUNK_SIZE,  /* Of that.  */
  CHUNK_OWNER, /* The cache that counts it.  */
  CHUNK_RELEASE,
  CHUNK_COLLECTIONS, /* One more than their count when it last grew, or 0.  */
  CHUNK_WORDS
};

/* The words of a thread's cache.  Other threads write only those that are
 * atomic.  */
enum cache_word
{
  CACHE_CLAIMED,  /* Atomic.  */
  CACHE_BYTES,    /* Of all chunks that it has counted, in use or not.  */
  CACHE_RETURNED, /* Atomic: the bytes of those that died in other threads.  */
  /* The bytes of those that are hidden, and the count of collections by then.
   */
  CACHE_HIDDEN_BYTES,
  CACHE_COLLECTIONS,
  CACHE_LISTS /* By kind: the chunks that are not in use.  */
};

/* The words that all threads share; they are atomic.  */
enum shared_word
{
  SHARED_KEY_STATE,
  SHARED_KEY,    /* A pthread_key_t, whose destructor gives up a cache.  */
  SHARED_ORPHANS /* Chunks that died in other threads, and are yet to be freed.
                  */
};

/* The word at INDEX from POINTER, as an integer or as an address.  */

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

/* Return where the memory of CHUNK starts, as an integer.  */

inline tree
emit_chunk_start (struct emitter *code, tree chunk)
{
  return emit_read (code, number_word (chunk, CHUNK_MEMORY));
}

/* Return the address of the word at INDEX from POINTER.  */

inline tree
emit_word_address (struct emitter *code, tree pointer, int index)
{
  return emit_offset (code, pointer, size_int (index * WORD_BYTES));
}

#endif
