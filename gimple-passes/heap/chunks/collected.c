/* Chunks from a collector.

   These need no cleanup: one that an exception passes, or whose fiber never
   resumes, is garbage like any other.  Regions do not close in the order they
   open, since fibers take turns.  So a chunk belongs to its region until that
   is empty, and then goes to the front of a thread-local list, its *cache*.
   After a few calls, each region finds a chunk there that holds all it needs.

   druntime scans the cache, and drops it with its thread.  From Boehm it is
   hidden, and is only good until the next collection.

   A region's first chunk is made only once the thread has asked for as many
   bytes in vain.  So a block that is needed once gets none, and a region that
   always loses its chunk allocates little more than its blocks would.  */

#include "heap/chunks/chunks.h"

/* A region's dead blocks take room, so small ones get no larger chunk than
   this, and large ones none for more than so many.  */
#define MAX_SMALL_CHUNK_BYTES (128 << 10)
#define MAX_LARGE_BLOCKS 8

/* A cache that the collector cannot drop has this share of spill-limit.  */
#define KEPT_SHARE 4

/* A buffer that is full counts so many times its size towards a chunk.  */
#define BUFFER_CREDIT 4

enum cache_word
{
  CACHE_LIST,
  CACHE_COLLECTIONS, /* Their count when a hidden list was good.  */
  CACHE_CREDIT,      /* The bytes that have been asked for in vain.  */
  CACHE_WORDS
};

/* Boehm's collector may not scan thread-local data.  */

static bool
is_hidden (int kind)
{
  return kind >= BOEHM_CHUNKS;
}

static HOST_WIDE_INT
largest_cache (int kind)
{
  return settings.spill_limit / (is_hidden (kind) ? 1 : KEPT_SHARE);
}

HOST_WIDE_INT
largest_collected_block (int kind)
{
  return largest_cache (kind) - CHUNK_OVERHEAD;
}

/* The cache.  */

/* A signal handler may use the cache between any two accesses, so those are
   volatile.  Objects share one that keeps memory, lest each keep its own.  */

static tree
cache_word (int kind, enum cache_word index)
{
  char *name
      = concat (STORAGE_PREFIX "cache" CHUNK_VERSION ".", source_name (kind),
                is_scanned_kind (kind) ? ".scanned" : "", NULL);
  tree cache = thread_local_variable (
      name, build_array_type_nelts (ptr_type_node, CACHE_WORDS),
      !is_hidden (kind));
  free (name);
  tree word = build4 (ARRAY_REF, ptr_type_node, cache, size_int (index),
                      NULL_TREE, NULL_TREE);
  TREE_THIS_VOLATILE (word) = TREE_SIDE_EFFECTS (word) = true;
  return word;
}

static tree
emit_cache_word (struct emitter *code, int kind, enum cache_word index)
{
  return emit_convert (code, sizetype,
                       emit_read (code, cache_word (kind, index)));
}

/* Hide or reveal ADDRESS, if chunks of KIND need that.  Null stays null.  */

static tree
emit_disguise (struct emitter *code, int kind, tree address)
{
  return is_hidden (kind) ? emit_minus (code, size_zero_node, address)
                          : address;
}

/* Return the first chunk of the cache for KIND, or null.  A hidden one is
   revealed before the collections are counted, so one in another thread either
   sees it or is in the count.  */

static tree
emit_cached (struct emitter *code, int kind)
{
  if (!is_hidden (kind))
    return emit_read (code, cache_word (kind, CACHE_LIST));
  tree before = emit_cache_word (code, kind, CACHE_COLLECTIONS);
  tree list = new_register (ptr_type_node, "list");
  emit_assign (
      code, list,
      emit_in_register (
          code, emit_disguise (code, kind,
                               emit_cache_word (code, kind, CACHE_LIST))));
  tree now = emit_collections (code);
  struct emitter stale = emit_if (code, NE_EXPR, now, before, RARELY);
  emit_assign (&stale, list, null_pointer_node);
  emit_assign (&stale, cache_word (kind, CACHE_LIST), null_pointer_node);
  emit_assign (&stale, cache_word (kind, CACHE_COLLECTIONS), now);
  return emit_read (code, list);
}

static void
emit_caching (struct emitter *code, int kind, tree list)
{
  emit_assign (code, cache_word (kind, CACHE_LIST),
               emit_disguise (code, kind, list));
}

/* Taking.  */

/* What "take" works with.  */
struct taking
{
  struct new_function *function;
  int kind;
  tree header, bytes;
  tree last;   /* The region's newest chunk, or null.  */
  tree wanted; /* The least size that is worth having.  */
};

/* max (bytes + CHUNK_OVERHEAD, last ? 2 * last->size : 0)  */

static tree
emit_wanted_size (struct emitter *code, const struct taking *self)
{
  tree least = emit_plus (code, self->bytes, size_int (CHUNK_OVERHEAD));
  tree wanted = new_register (sizetype, "wanted");
  emit_assign (code, wanted, least);
  struct emitter again
      = emit_if (code, NE_EXPR, self->last, null_pointer_node, RARELY);
  tree twice = emit_times (&again, emit_word (&again, self->last, CHUNK_SIZE),
                           size_int (2));
  emit_assign (&again, wanted, emit_max (&again, least, twice));
  return emit_read (code, wanted);
}

/* Return a power of two that is at least BYTES and MIN_CHUNK_BYTES, less what
   an allocator may add.  */

static tree
emit_round_size (struct emitter *code, tree bytes)
{
  tree size = new_register (sizetype, "size");
  emit_assign (code, size, size_int (MIN_CHUNK_BYTES));
  basic_block again = emit_label (code);
  tree power = emit_read (code, size),
       snug = emit_minus (code, power, size_int (BLOCK_ALIGN));
  struct emitter small = emit_if (code, LT_EXPR, snug, bytes, EVENLY, again);
  emit_assign (&small, size, emit_times (&small, power, size_int (2)));
  return snug;
}

/* Return null unless the thread's credit pays for a first chunk of SIZE.  */

static void
emit_payment (struct emitter *code, const struct taking *self, tree size)
{
  tree earned
      = emit_plus (code, self->bytes,
                   emit_times (code, emit_piece_size (code, self->header),
                               size_int (BUFFER_CREDIT)));
  tree credit = emit_plus (code, earned,
                           emit_cache_word (code, self->kind, CACHE_CREDIT));
  emit_assign (code, cache_word (self->kind, CACHE_CREDIT), credit);
  emit_jump_if (code, LT_EXPR, credit, size, self->function->done, EVENLY);
  emit_assign (code, cache_word (self->kind, CACHE_CREDIT), null_pointer_node);
}

/* Return the size for a new chunk, or go to SPENT.  A first chunk may be
   larger than the collector's heap is fit for, since its block would be.  */

static tree
emit_new_size (struct emitter *code, const struct taking *self,
               basic_block spent)
{

  tree most = size_int (largest_cache (self->kind));
  if (is_hidden (self->kind))
    most = emit_min (code, most, emit_spare_bytes (code));
  tree size
      = emit_max (code, self->wanted,
                  emit_min (code, emit_round_size (code, self->wanted), most));
  basic_block granted = new_label (code);
  struct emitter first = emit_if (code, EQ_EXPR, self->last, null_pointer_node,
                                  EVENLY, granted);
  emit_payment (&first, self, size);
  tree fitting
      = emit_max (code, size_int (MAX_SMALL_CHUNK_BYTES),
                  emit_times (code, self->bytes, size_int (MAX_LARGE_BLOCKS)));
  emit_jump_if (code, GT_EXPR, size, emit_min (code, most, fitting), spent,
                RARELY);
  code->block = granted;
  return size;
}

/* Return a new chunk, or go to SPENT.  */

static tree
emit_new_chunk (struct emitter *code, const struct taking *self,
                basic_block spent)
{
  bool is_scanned = is_scanned_kind (self->kind);
  tree size = emit_new_size (code, self, spent);
  tree memory = emit_new_memory (code, self->kind, size, is_scanned, spent);
  tree chunk = is_scanned
                   ? memory
                   : emit_new_memory (code, self->kind,
                                      size_int (CHUNK_OVERHEAD), true, spent);
  emit_assign (code, pointer_word (chunk, CHUNK_MEMORY), memory);
  emit_assign (code, number_word (chunk, CHUNK_SIZE), size);
  return chunk;
}

/* if ((chunk = cache))
     cache = chunk->next;
   if (!chunk || chunk->size < wanted)
     chunk = new_chunk ();
   return link (header, chunk);  */

static void
write_take (struct new_function *function, int kind)
{
  struct emitter *code = &function->code;
  struct taking self = {
    function,  kind,     function->parameters[0], function->parameters[1],
    NULL_TREE, NULL_TREE
  };
  TREE_NOTHROW (current_function_decl) = false;
  struct emitter spent = emitter_towards (code, function->done);
  emit_assign (&spent, region_wait (self.header), SPENT);
  if (is_hidden (kind))
    emit_linking_test (code, spent.block);
  self.last = emit_read (code, pointer_word (self.header, REGION_CHUNK));
  self.wanted = emit_wanted_size (code, &self);

  tree chunk = new_register (ptr_type_node, "chunk"),
       first = emit_cached (code, kind);
  basic_block found = new_label (code);
  struct emitter cached
      = emit_if (code, NE_EXPR, first, null_pointer_node, ALMOST_ALWAYS);
  emit_caching (&cached, kind, emit_word (&cached, first, CHUNK_NEXT));
  emit_assign (&cached, chunk, first);
  emit_jump_if (&cached, GE_EXPR, emit_word (&cached, first, CHUNK_SIZE),
                self.wanted, found, ALMOST_ALWAYS);
  emit_assign (code, chunk, emit_new_chunk (code, &self, spent.block));
  code->block = found;
  emit_assign (code, function->result,
               emit_link (code, self.header, kind, emit_read (code, chunk)));
}

tree
collected_take_helper (int kind)
{
  return chunk_helper ("take", kind, search_type (), write_take);
}

/* chunk->older = {}, chunk->cached_bytes = chunk->size;
   if (cache && cache->cached_bytes + chunk->size <= largest_cache)
     chunk->next = cache, chunk->cached_bytes += cache->cached_bytes;
   cache = chunk;  */

static void
write_give (struct new_function *self, int kind)
{
  struct emitter *code = &self->code;
  tree chunk = self->parameters[0];
  if (overwrites_dead_objects ())
    {
      struct list_loop loop
          = emit_list_loop (code, chunk, CHUNK_NEXT * WORD_BYTES);
      emit_chunk_overwrite (&loop.body, kind, loop.item);
    }
  for (int word = 0; word < header_words (kind); word++)
    emit_assign (code, number_word (chunk, CHUNK_OLDER + word),
                 size_zero_node);
  tree size = emit_word (code, chunk, CHUNK_SIZE),
       list = emit_cached (code, kind);
  emit_assign (code, number_word (chunk, CHUNK_CACHED_BYTES), size);
  struct emitter more
      = emit_if (code, NE_EXPR, list, null_pointer_node, EVENLY);
  tree total
      = emit_plus (&more, size, emit_word (&more, list, CHUNK_CACHED_BYTES));
  more = emit_if (&more, LE_EXPR, total, size_int (largest_cache (kind)),
                  ALMOST_ALWAYS);
  emit_assign (&more, pointer_word (chunk, CHUNK_NEXT), list);
  emit_assign (&more, number_word (chunk, CHUNK_CACHED_BYTES), total);
  emit (code, build_memory_barrier ());
  emit_caching (code, kind, chunk);
}

tree
collected_give_helper (int kind)
{
  return chunk_helper ("give", kind, deallocator_type (), write_give);
}
