/* Each thread's cache of chunks.  */

#ifndef MEMOPT_RUNTIME_CHUNK_CACHES_H
#define MEMOPT_RUNTIME_CHUNK_CACHES_H

#include "runtime/chunk-layout.h"

/* Begin the helper that does JOB for chunks of KIND, which may be NO_CHUNKS.
 */
tree begin_helper (const char *job, int kind, tree type,
                   struct new_function *function);

/* Return the cache of the running thread, or null if it has none yet.  */
tree emit_own_cache (struct emitter *code);

/* Likewise, but give it one if need be.  If none is to be had, go to NONE.  */
tree emit_claimed_cache (struct emitter *code, basic_block none);

/* Return the list of CACHE for KIND.  It is the caller's until emit_put_list.
 */
tree emit_get_list (struct emitter *code, tree cache, int kind);
void emit_put_list (struct emitter *code, tree cache, int kind, tree list);

/* Add BYTES to, or subtract them from, the WORD of CACHE.  */
void emit_count (struct emitter *code, tree cache, enum cache_word word,
                 enum tree_code operation, tree bytes);

/* Give up CHUNK, of KIND, which CACHE counts and has no more use for.  */
void emit_drop (struct emitter *code, tree cache, int kind, tree chunk);

/* Give up CHUNK, of KIND, which another thread counts.  This calls no
 * allocator.  */
void emit_orphan (struct emitter *code, int kind, tree chunk);

/* Bring the count of CACHE up to date with that.  If FREES, free the orphans
 * too.  */
void emit_settlement (struct emitter *code, tree cache, bool frees);

#endif
