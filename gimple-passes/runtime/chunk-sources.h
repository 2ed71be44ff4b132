/* Where chunks come from.

   A chunk stands in for the blocks of one allocator, and comes from that
   allocator, in the place of one of its calls.  So it is scanned as they were,
   and no call of an allocator is added.  */

#ifndef MEMOPT_RUNTIME_CHUNK_SOURCES_H
#define MEMOPT_RUNTIME_CHUNK_SOURCES_H

#include "ir/emitter.h"

struct request;

struct chunk_source
{
  const char *name;
  /* Whether the block of REQUEST, in the current function, may be in such a
   * chunk.  */
  bool (*serves) (const struct request *request);
  /* Return a new chunk of BYTES, or null; or go to REFUSED.  Unless a
     collector will reclaim it, set *RELEASE to the address of the function
     that frees it.  */
  tree (*emit_chunk) (struct emitter *code, tree bytes, bool is_scanned,
                      tree *release, basic_block refused);
  /* For a collector, return how often it has collected.  This is only asked
     once there has been a chunk.  */
  tree (*emit_collections) (struct emitter *code);
  /* Whether the collector may not scan static data.  A cached chunk is then
     hidden from it, and counts as gone after a collection.  */
  bool hides_cache;
  /* Whether only the start of a block may be freed, and that surely ends its
   * life.  */
  bool frees_exactly;
};

/* A *kind* of chunk is a source, and whether it is scanned.  */
#define NO_CHUNKS 0

/* One more than the last kind.  */
int chunk_kind_count (void);

/* The kind of chunk that the block of REQUEST may be in, or NO_CHUNKS.  */
int chunk_kind_for (const struct request *request);

/* The kind that serves the blocks of both A and B, or NO_CHUNKS.  */
int common_chunk_kind (int a, int b);

/* The source of KIND, or null if there is no such kind.  */
const struct chunk_source *source_of_kind (int kind);
bool is_scanned_kind (int kind);

/* Return a weak reference to the function NAME, of TYPE, or go to MISSING if
   the program is not linked with it.  */
tree emit_linked (struct emitter *code, const char *name, tree type,
                  basic_block missing);

/* The types of malloc and free.  */
tree allocator_type (void);
tree deallocator_type (void);

#endif
