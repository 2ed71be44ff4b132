/* Chunks from Boehm's collector.  Its functions are called by weak references,
   since a program may have only part of it.  */

#include "heap/chunks/chunks.h"

#define COLLECTION_COUNTER "GC_get_gc_no"
#define HEAP_SIZE "GC_get_heap_size"

/* A chunk for many blocks is no more than this share of the heap.  */
#define HEAP_SHARE 16

static tree
counter_type (void)
{
  return build_function_type_list (size_type_node, NULL_TREE);
}

/* Go to REFUSED if the collector's function NAME says yes.  */

static void
emit_refusal_in_mode (struct emitter *code, const char *name,
                      basic_block refused)
{
  tree question = emit_linked (
      code, name, build_function_type_list (integer_type_node, NULL_TREE),
      refused);
  emit_jump_if (code, NE_EXPR, emit_call (code, question, NULL_TREE),
                integer_zero_node, refused, RARELY);
}

/* A collector that looks for leaks would report the chunks that it reclaims.
   An incremental one may have to be told of each store to a scanned block.  A
   region keeps the address of each chunk's start.  */

tree
emit_boehm_memory (struct emitter *code, tree bytes, bool is_scanned,
                   basic_block refused)
{
  emit_refusal_in_mode (code, "GC_get_find_leak", refused);
  if (is_scanned)
    emit_refusal_in_mode (code, "GC_is_incremental_mode", refused);
  tree allocator
      = emit_linked (code,
                     is_scanned ? "GC_malloc_ignore_off_page"
                                : "GC_malloc_atomic_ignore_off_page",
                     allocator_type (), refused);
  TREE_NOTHROW (allocator) = false;
  return emit_call (code, allocator, bytes);
}

void
emit_linking_test (struct emitter *code, basic_block missing)
{
  for (const char *name : { COLLECTION_COUNTER, HEAP_SIZE })
    emit_linked (code, name, counter_type (), missing);
}

static tree
emit_counter (struct emitter *code, const char *name)
{
  return emit_convert (
      code, sizetype,
      emit_call (code, weak_reference (name, counter_type ()), NULL_TREE));
}

tree
emit_collections (struct emitter *code)
{
  return emit_counter (code, COLLECTION_COUNTER);
}

/* The heap may be at its limit, and the program's handler for that hears of a
   chunk as of any block.  */

tree
emit_spare_bytes (struct emitter *code)
{
  return emit_binary (code, TRUNC_DIV_EXPR, emit_counter (code, HEAP_SIZE),
                      size_int (HEAP_SHARE));
}
