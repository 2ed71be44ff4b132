/* Taking a block from D's collector.  */

#ifndef MEMOPT_LANGUAGES_D_COLLECTOR_CALLS_H
#define MEMOPT_LANGUAGES_D_COLLECTOR_CALLS_H

#include "models/request.h"

/* The block of a small array ends with a byte that has its length.  */
#define MAX_SMALL_ARRAY_BYTES 255

/* What the frame needs for an array's call of the collector.  */
#define BLOCK_INFO_BYTES (3 * WORD_BYTES)

/* A block from the collector.  */
struct d_block
{
  tree base, size;
};

/* The BlkInfo that all calls of the current function share, so that its frame
   gains little.  */
tree block_info_variable (void);

/* Return the block that the BlkInfo INFO describes.  */
struct d_block emit_block_of (struct emitter *code, tree info);

/* Return a new block for a small array of REQUEST, which has BYTES; or go to
   FAILED.  The caller sets its length.  */
struct d_block emit_small_array (struct emitter *code,
                                 const struct request *request, tree bytes,
                                 basic_block failed);
void emit_small_length (struct emitter *code, struct d_block block,
                        tree bytes);

/* Call the collector's function NAME, which returns a BlkInfo, for REQUEST.
   Set BITS to the attributes of the block.  */
struct d_block emit_block_call (struct emitter *code,
                                const struct request *request,
                                const char *name,
                                std::initializer_list<tree> arguments,
                                tree *bits);

/* Return a new block for the class or item of REQUEST.  */
tree emit_object_block (struct emitter *code, const struct request *request);

#endif
