/* Chunks: the parts of a region that are not in the frame.  This has what the
   two sorts share; counted-chunks.h and collected-chunks.h have the rest.

   A *helper* is a function that works chunks.  It is added to the unit, as a
   static function, when it is first asked for.  */

#ifndef MEMOPT_HEAP_CHUNKS_CHUNKS_H
#define MEMOPT_HEAP_CHUNKS_CHUNKS_H

#include "ir/functions.h"
#include "heap/chunks/layout.h"
#include "heap/chunks/sources.h"
#include "heap/rewrite/space.h"

/* glibc keeps freed blocks of up to this size at hand.  */
#define MIN_CHUNK_BYTES 1024

/* What a chunk has besides its blocks.  An allocator may align it less.  */
#define CHUNK_OVERHEAD (CHUNK_WORDS * WORD_BYTES + BLOCK_ALIGN)

#define RARELY profile_probability::unlikely ()
#define EVENLY profile_probability::even ()

/* How many words the header of a region with chunks of KIND has.  */
int header_words (int kind);

/* Return the helper called JOB for chunks of KIND, which may be NO_CHUNKS.  If
   it is new, it gets TYPE, and WRITE gives it its body.  */
tree chunk_helper (const char *job, int kind, tree type,
                   void (*write) (struct new_function *self, int kind));

/* The type of a helper that takes a pointer and a size, and gives a pointer.
 */
tree search_type (void);

/* Copy the words of a header for KIND from FROM to TO.  */
void emit_header_copy (struct emitter *code, int kind, tree to, tree from);

/* Return the address of the copy of the header in CHUNK.  */
tree emit_older (struct emitter *code, tree chunk);

/* Forget what CHUNK knows of the addresses that its older pieces lack.  */
void emit_no_gap (struct emitter *code, tree chunk);

/* Make CHUNK, of KIND, the piece of the region at HEADER.  Return the cursor.
 */
tree emit_link (struct emitter *code, tree header, int kind, tree chunk);

/* If "poison" or "scrub" asks for it, overwrite the blocks of CHUNK.  */
void emit_chunk_overwrite (struct emitter *code, int kind, tree chunk);

/* chunk find (chunk, address): among that chunk and the older ones, the one
   whose older piece has the address; or null.  */
tree find_helper (void);

/* chunk reaches (chunk, address): among them, one that the address may be in
   or just past; or null.  Only its low 32 bits count.  */
tree reaches_helper (void);

#endif
