/* heap/chunks/ writes the code that works chunks: the parts of a region that
   are not in the frame.  layout.h has the data.

   A *helper* is a function that works chunks.  It is added to the unit, as a
   static function, when it is first asked for.  */

#ifndef MEMOPT_HEAP_CHUNKS_CHUNKS_H
#define MEMOPT_HEAP_CHUNKS_CHUNKS_H

#include "heap/chunks/layout.h"
#include "ir/emitter.h"

/* sources.c, boehm-source.c and d-source.c: the memory of chunks.  */

/* Return new memory of BYTES from the source of KIND, or go to REFUSED.  */
tree emit_new_memory (struct emitter *code, int kind, tree bytes,
                      bool is_scanned, basic_block refused);

/* Free MEMORY, a chunk of BYTES whose KIND is counted.  */
void emit_free_memory (struct emitter *code, int kind, tree memory,
                       tree bytes);

/* Each collector's part of emit_new_memory.  The result may be null.  */
tree emit_boehm_memory (struct emitter *code, tree bytes, bool is_scanned,
                        basic_block refused);
tree emit_d_memory (struct emitter *code, tree bytes, bool is_scanned,
                    basic_block refused);

/* Return how often Boehm's collector has run; or the size of the largest chunk
   that makes little difference to its heap.  The third goes to MISSING unless
   the program is linked with what those call.  */
tree emit_collections (struct emitter *code);
tree emit_spare_bytes (struct emitter *code);
void emit_linking_test (struct emitter *code, basic_block missing);

/* A block from D's collector.  */
struct d_block
{
  tree base, size;
};

/* The BlkInfo that all calls of the current function share, so that its frame
   gains little.  */
tree block_info_variable (void);

/* Return the block that the BlkInfo INFO describes.  */
struct d_block emit_block_of (struct emitter *code, tree info);

/* replaced-hooks.c: finding out, at run time, whether a hook is druntime's
   own.  */

/* Go to TARGET if the program has its own HOOK, or its own hook that
   druntime's would call.  */
void emit_jump_if_replaced (struct emitter *code, const char *hook,
                            basic_block target);

/* chunks.c: what all chunks share.  */

/* glibc keeps freed blocks of up to this size at hand.  */
#define MIN_CHUNK_BYTES 1024

/* Return the helper called JOB for chunks of KIND, which may be NO_CHUNKS.  If
   it is new, it gets TYPE, and WRITE gives it its body.  */
tree chunk_helper (const char *job, int kind, tree type,
                   void (*write) (struct new_function *self, int kind));

/* Return a weak reference to the function NAME, of TYPE, or go to MISSING if
   the program is not linked with it.  */
tree emit_linked (struct emitter *code, const char *name, tree type,
                  basic_block missing);

/* The types of malloc and free.  */
tree allocator_type (void);
tree deallocator_type (void);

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
  return emit_minus (code, limit, emit_piece_size (code, header));
}

/* collected.c: the helpers for chunks from a collector.  KIND is such a kind.
 */

/* cursor take (header, bytes): give the region a piece with that much room, or
   else return null.  */
tree collected_take_helper (int kind);

/* void give (chunk): keep that chunk for the thread's next region, and leave
   the older ones to the collector.  This calls no allocator.  */
tree collected_give_helper (int kind);

/* counted.c: the helpers for chunks from malloc and new.  KIND is such a kind.
 */

/* The first wait of a region.  glibc keeps so many blocks of a size at hand,
   and a chunk costs several times as much as one of those.  */
#define FIRST_WAIT 7

/* cursor take (header, bytes, room): give the region a piece with that many
   bytes, for a block of that room, or else return null.  */
tree counted_take_helper (int kind);

/* void empty (header): the last block of the current piece has been freed.  */
tree empty_helper (int kind);

/* chunk leave (header, address, room): if the block at that address is in an
   older piece, free it.  Otherwise return null.  The room is 0 for a block
   that is sized.  */
tree leave_helper (int kind);

/* void give (chunk): free that chunk and the older ones.  */
tree counted_give_helper (int kind);

/* free-lists.c: the reuse of freed blocks in a chunk from malloc or new.

   Such a chunk has a list of its freed blocks for each size, linked
   through their first words.  The lists go with the chunk, so it can be freed
   with its last block whatever is on them.  The buffer in the frame has
   none.  */

/* The lists follow the other words of their chunk.  */
#define FREE_LISTS (LARGEST_LISTED_BYTES / BLOCK_ALIGN)

/* Return the head of CHUNK's list for blocks of ROOM bytes.  Go to NONE if
   CHUNK is null or has no such list.  */
tree emit_free_list (struct emitter *code, tree chunk, tree room,
                     basic_block none);

/* Put BLOCK, which has ROOM, on its list in CHUNK, if there is one.  */
void emit_push (struct emitter *code, tree chunk, tree block, tree room);

/* Return a block from LIST, or go to EMPTY.  */
tree emit_pop (struct emitter *code, tree list, basic_block empty);

/* Empty all the lists of CHUNK.  */
void emit_empty_lists (struct emitter *code, tree chunk);

/* The fields of a sized BLOCK's header.  Its *dirt* is 0 unless it is of the
   kind that starts as zeros.  Then all its room is zeros past so many bytes.
 */

inline tree
block_room (tree block)
{
  return memory_at (sizetype, block, -2 * WORD_BYTES);
}

inline tree
block_dirt (tree block)
{
  return memory_at (sizetype, block, -WORD_BYTES);
}

#endif
