/* Where chunks come from.

   A chunk stands in for the blocks of one allocator, and comes from that
   allocator, in the place of one of its calls.  It is scanned only if they
   were.  */

#ifndef MEMOPT_HEAP_CHUNKS_SOURCES_H
#define MEMOPT_HEAP_CHUNKS_SOURCES_H

#include "ir/emitter.h"

struct request;

struct chunk_source
{
  const char *name;
  /* Whether the block of REQUEST, in the current function, may be in such a
     chunk.  */
  bool (*serves) (const struct request *request);
  /* Return new memory of BYTES, or null; or go to REFUSED.  */
  tree (*emit_memory) (struct emitter *code, tree bytes, bool is_scanned,
                       basic_block refused);
  bool may_throw; /* Whether that may.  */
  /* Free MEMORY, which has BYTES.  This is null for a collector.  */
  void (*emit_free) (struct emitter *code, tree memory, tree bytes);

  /* The rest is for a collector, and may be null.  */

  /* Go to MISSING unless the program is linked with what the next two call. */
  void (*emit_linking_test) (struct emitter *code, basic_block missing);
  /* If it may not scan thread-local data, return how often it has collected.
   */
  tree (*emit_collections) (struct emitter *code);
  /* If its heap may have a limit, return the size of the largest chunk that
     makes little difference to that.  */
  tree (*emit_spare_bytes) (struct emitter *code);
};

/* Give SOURCE its kinds.  A *kind* of chunk is a source, and whether it is
   scanned.  */
void add_chunk_source (const struct chunk_source *source);

#define NO_CHUNKS 0

/* The kind of chunk that the block of REQUEST may be in, or NO_CHUNKS.  */
int chunk_kind_for (const struct request *request);

/* The kind of the source of KIND that is scanned or not, if there is one.  */
int kind_of_same_source (int kind, bool is_scanned);

/* The source of KIND, which is null for NO_CHUNKS.  */
const struct chunk_source *source_of_kind (int kind);
bool is_scanned_kind (int kind);

/* Whether the program frees the blocks in chunks of KIND, so that those can
   count them.  */
bool is_counted_kind (int kind);

/* Return new memory of BYTES from the source of KIND, or go to REFUSED.  */
tree emit_new_memory (struct emitter *code, int kind, tree bytes,
                      bool is_scanned, basic_block refused);

/* Return a weak reference to the function NAME, of TYPE, or go to MISSING if
   the program is not linked with it.  */
tree emit_linked (struct emitter *code, const char *name, tree type,
                  basic_block missing);

/* The types of malloc and free.  */
tree allocator_type (void);
tree deallocator_type (void);

#endif
