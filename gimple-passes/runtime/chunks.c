/* Taking chunks and giving them back.

   Regions do not close in the order they open, since fibers take turns.  So a
   chunk belongs to its region until that is empty, and then goes to the front
   of its thread's cache.  A region takes the chunk at the front, and drops one
   that is too small.  After a few calls, each region finds one that holds all
   it needs.

   The dead blocks of a region still keep alive what they point to.  So a
   scanned chunk is handed out in steps, and a region that has seen a
   collection since its last step gets no more.  It is cleared when it goes
   back.  */

#include "runtime/chunks.h"

#include "ir/fills.h"
#include "runtime/chunk-caches.h"
#include "runtime/space.h"
#include "support/settings.h"

#define MIN_CHUNK_BYTES 1024

/* Each chunk of a region is this many times the last.  */
#define GROWTH 4

/* A step has this much to spare, or room for its block to double.  */
#define STEP_BYTES 4096

/* A region that has a chunk leaves this share of the limit to the others.  */
#define RESERVED_SHARE 4

#define RARELY profile_probability::unlikely ()

/* What a chunk has besides its blocks.  An allocator may align it less.  */
#define CHUNK_OVERHEAD (CHUNK_WORDS * WORD_BYTES + BLOCK_ALIGN)

static tree
emit_first_block (struct emitter *code, tree chunk)
{
  return emit_round_up (code,
                        emit_binary (code, PLUS_EXPR,
                                     emit_chunk_start (code, chunk),
                                     size_int (CHUNK_WORDS * WORD_BYTES)),
                        BLOCK_ALIGN);
}

static tree
emit_chunk_end (struct emitter *code, tree chunk)
{
  return emit_binary (code, PLUS_EXPR,
                      emit_read (code, number_word (chunk, CHUNK_SIZE)),
                      emit_chunk_start (code, chunk));
}

static void
emit_count_hidden (struct emitter *code, tree cache, int kind,
                   enum tree_code operation, tree chunk)
{
  if (source_of_kind (kind)->hides_cache)
    emit_count (code, cache, CACHE_HIDDEN_BYTES, operation,
                emit_read (code, number_word (chunk, CHUNK_SIZE)));
}

/* Return the first chunk of KIND in CACHE, which then lacks it, or go to NONE.
 */

static tree
emit_pop (struct emitter *code, tree cache, int kind, basic_block none)
{
  if (source_of_kind (kind)->hides_cache)
    emit_jump_if (code, EQ_EXPR,
                  emit_read (code, number_word (cache, CACHE_LISTS + kind)),
                  size_zero_node, none, RARELY);
  tree chunk = emit_get_list (code, cache, kind);
  emit_jump_if (code, EQ_EXPR, chunk, null_pointer_node, none, RARELY);
  emit_put_list (code, cache, kind,
                 emit_read (code, pointer_word (chunk, CHUNK_PREVIOUS)));
  emit_count_hidden (code, cache, kind, MINUS_EXPR, chunk);
  return chunk;
}

/* Make CHUNK the piece of the region at HEADER, with room for BYTES at least.
   Return the cursor.  */

static tree
emit_link (struct emitter *code, tree header, int kind, tree chunk, tree bytes)
{
  const int saved[][2] = { { CHUNK_PREVIOUS, REGION_CHUNK },
                           { CHUNK_PREVIOUS_BASE, REGION_BASE },
                           { CHUNK_PREVIOUS_LIMIT, REGION_LIMIT } };
  for (const int *words : saved)
    emit_assign (code, pointer_word (chunk, words[0]),
                 emit_read (code, pointer_word (header, words[1])));
  tree base = emit_first_block (code, chunk),
       limit = emit_chunk_end (code, chunk);
  if (is_scanned_kind (kind))
    limit
        = emit_binary (code, MIN_EXPR, limit,
                       emit_binary (code, PLUS_EXPR, base,
                                    emit_binary (code, MAX_EXPR, bytes,
                                                 size_int (MIN_CHUNK_BYTES))));
  if (is_scanned_kind (kind) || overwrites_dead_objects ())
    emit_assign (code, number_word (chunk, CHUNK_LIMIT), limit);
  emit_assign (code, number_word (header, REGION_BASE), base);
  emit_assign (code, number_word (header, REGION_LIMIT), limit);
  emit_assign (code, pointer_word (header, REGION_CHUNK), chunk);
  return base;
}

/* The slow way.  */

/* What "refill" works with.  */
struct refill
{
  struct new_function function;
  int kind;
  tree header, bytes;
  tree least;       /* The size of a chunk that has room for BYTES.  */
  tree wanted;      /* A register: the size that is worth having.  */
  tree reserve;     /* A register: what must be left of the limit.  */
  tree collections; /* A register, for CHUNK_COLLECTIONS.  */
};

/* Give the region a further step of LAST, its scanned chunk, and return, if
   that has one.  If there has been a collection, it gets nothing more at all.
 */

static void
emit_next_step (struct emitter *code, const struct refill *self, tree last)
{
  tree now = emit_binary (code, PLUS_EXPR,
                          source_of_kind (self->kind)->emit_collections (code),
                          size_one_node);
  tree before = emit_read (code, number_word (last, CHUNK_COLLECTIONS));
  struct emitter counted = emit_if (code, NE_EXPR, before, size_zero_node,
                                    profile_probability::even ());
  emit_jump_if (&counted, NE_EXPR, before, now, self->function.done, RARELY);
  emit_assign (code, number_word (last, CHUNK_COLLECTIONS), now);
  emit_assign (code, self->collections, now);

  tree cursor = emit_read (code, number_word (self->header, REGION_CURSOR)),
       end = emit_chunk_end (code, last);
  tree left = emit_binary (code, MINUS_EXPR, end, cursor);
  struct emitter step
      = emit_if (code, LE_EXPR, self->bytes, left,
                 profile_probability::even (), self->function.done);
  tree more = emit_binary (
      &step, PLUS_EXPR, self->bytes,
      emit_binary (&step, MAX_EXPR, self->bytes, size_int (STEP_BYTES)));
  tree limit = emit_binary (&step, PLUS_EXPR, cursor,
                            emit_binary (&step, MIN_EXPR, more, left));
  emit_assign (&step, number_word (last, CHUNK_LIMIT), limit);
  emit_assign (&step, number_word (self->header, REGION_LIMIT), limit);
  emit_assign (&step, self->function.result, cursor);
}

static void
emit_needs (struct emitter *code, const struct refill *self)
{
  emit_assign (code, self->wanted, self->least);
  emit_assign (code, self->reserve, size_zero_node);
  emit_assign (code, self->collections, size_zero_node);
  tree last = emit_read (code, pointer_word (self->header, REGION_CHUNK));
  struct emitter again = emit_if (code, NE_EXPR, last, null_pointer_node,
                                  profile_probability::even ());
  if (is_scanned_kind (self->kind))
    emit_next_step (&again, self, last);
  tree larger = emit_binary (
      &again, MULT_EXPR, emit_read (&again, number_word (last, CHUNK_SIZE)),
      size_int (GROWTH));
  emit_assign (&again, self->wanted,
               emit_binary (&again, MAX_EXPR, self->least,
                            emit_binary (&again, MIN_EXPR, larger,
                                         size_int (settings.spill_limit
                                                   / RESERVED_SHARE))));
  emit_assign (&again, self->reserve,
               size_int (settings.spill_limit / RESERVED_SHARE));
}

/* Return the size for a new chunk of CACHE: a power of two, if the limit
 * allows.  */

static tree
emit_new_size (struct emitter *code, const struct refill *self, tree cache)
{
  tree taken = emit_binary (code, PLUS_EXPR,
                            emit_read (code, number_word (cache, CACHE_BYTES)),
                            emit_read (code, self->reserve));
  emit_jump_if (code, GT_EXPR,
                emit_binary (code, PLUS_EXPR, taken, self->least),
                size_int (settings.spill_limit), self->function.done, RARELY);
  tree size = new_register (sizetype, "size");
  emit_assign (code, size, size_int (MIN_CHUNK_BYTES));
  basic_block again = emit_label (code);
  struct emitter small = emit_if (code, LT_EXPR, emit_read (code, size),
                                  emit_read (code, self->wanted),
                                  profile_probability::even (), again);
  emit_assign (
      &small, size,
      emit_binary (&small, MULT_EXPR, emit_read (&small, size), size_int (2)));
  /* An allocator would round a power of two up, for its own header.  */
  tree snug
      = emit_binary (code, MAX_EXPR, self->least,
                     emit_binary (code, MINUS_EXPR, emit_read (code, size),
                                  size_int (BLOCK_ALIGN)));
  return emit_binary (
      code, MIN_EXPR, snug,
      emit_binary (code, MINUS_EXPR, size_int (settings.spill_limit), taken));
}

static tree
emit_memory (struct emitter *code, const struct refill *self, tree size,
             bool is_scanned, tree *release)
{
  tree memory = source_of_kind (self->kind)
                    ->emit_chunk (code, size, is_scanned, release,
                                  self->function.done);
  emit_jump_if (code, EQ_EXPR, memory, null_pointer_node, self->function.done,
                RARELY);
  return memory;
}

/* The allocator may run finalizers that use the cache, or throw.  So the chunk
   is only counted once it is there.  */

static tree
emit_new_chunk (struct emitter *code, const struct refill *self, tree cache)
{
  const struct chunk_source *source = source_of_kind (self->kind);
  emit_settlement (code, cache, !source->emit_collections);
  tree size = emit_new_size (code, self, cache), release = null_pointer_node;
  bool is_scanned = is_scanned_kind (self->kind);
  tree memory = emit_memory (code, self, size, is_scanned, &release);
  tree chunk
      = source->emit_collections && !is_scanned ? emit_memory (
            code, self, size_int (CHUNK_WORDS * WORD_BYTES), true, &release)
                                                : memory;
  emit_assign (code, pointer_word (chunk, CHUNK_MEMORY), memory);
  emit_count (code, cache, CACHE_BYTES, PLUS_EXPR, size);
  emit_assign (code, number_word (chunk, CHUNK_SIZE), size);
  emit_assign (code, pointer_word (chunk, CHUNK_OWNER), cache);
  emit_assign (code, pointer_word (chunk, CHUNK_RELEASE), release);
  return chunk;
}

/* Return a chunk from CACHE, or else a new one.  One that is half the wanted
   size will do.  */

static tree
emit_any_chunk (struct emitter *code, const struct refill *self, tree cache)
{
  tree chunk = new_register (ptr_type_node, "chunk");
  tree enough = emit_binary (code, MAX_EXPR, self->least,
                             emit_binary (code, RSHIFT_EXPR,
                                          emit_read (code, self->wanted),
                                          size_one_node));
  basic_block found = new_label (code), empty = new_label (code),
              again = emit_label (code);
  tree first = emit_pop (code, cache, self->kind, empty);
  emit_assign (code, chunk, first);
  emit_jump_if (code, GE_EXPR,
                emit_read (code, number_word (first, CHUNK_SIZE)), enough,
                found, profile_probability::likely ());
  emit_drop (code, cache, self->kind, first);
  emit_goto (code, again);
  code->block = empty;
  emit_assign (code, chunk, emit_new_chunk (code, self, cache));
  code->block = found;
  return emit_read (code, chunk);
}

static tree
take_type (void)
{
  return build_function_type_list (ptr_type_node, ptr_type_node, sizetype,
                                   NULL_TREE);
}

/* All of "take".  */

static tree
define_refill (int kind)
{
  struct refill self;
  struct emitter *code = &self.function.code;
  tree decl = begin_helper ("refill", kind, take_type (), &self.function);
  TREE_NOTHROW (decl) = !source_of_kind (kind)->emit_collections;
  self.kind = kind;
  self.header = self.function.parameters[0];
  self.bytes = self.function.parameters[1];
  self.least
      = emit_binary (code, PLUS_EXPR, self.bytes, size_int (CHUNK_OVERHEAD));
  self.wanted = new_register (sizetype, "wanted");
  self.reserve = new_register (sizetype, "reserve");
  self.collections = new_register (sizetype, "collections");
  emit_needs (code, &self);
  tree chunk = emit_any_chunk (code, &self,
                               emit_claimed_cache (code, self.function.done));
  emit_assign (code, number_word (chunk, CHUNK_COLLECTIONS),
               emit_read (code, self.collections));
  emit_assign (code, self.function.result,
               emit_link (code, self.header, kind, chunk, self.bytes));
  end_function ();
  return decl;
}

/* The usual way: a region's first chunk is at the front of the cache.  */

static tree
define_take (int kind)
{
  tree refill = define_refill (kind);
  struct new_function self;
  struct emitter *code = &self.code;
  tree decl = begin_helper ("take", kind, take_type (), &self),
       header = self.parameters[0], bytes = self.parameters[1];
  TREE_NOTHROW (decl) = TREE_NOTHROW (refill);
  struct emitter slow = emit_if (
      code, NE_EXPR, emit_read (code, pointer_word (header, REGION_CHUNK)),
      null_pointer_node, RARELY, self.done);
  tree cache = emit_own_cache (code);
  emit_jump_if (code, EQ_EXPR, cache, null_pointer_node, slow.block, RARELY);
  tree chunk = emit_pop (code, cache, kind, slow.block);
  struct emitter small = emit_if (
      code, LT_EXPR, emit_read (code, number_word (chunk, CHUNK_SIZE)),
      emit_binary (code, PLUS_EXPR, bytes, size_int (CHUNK_OVERHEAD)), RARELY,
      slow.block);
  emit_drop (&small, cache, kind, chunk);
  if (is_scanned_kind (kind))
    emit_assign (code, number_word (chunk, CHUNK_COLLECTIONS), size_zero_node);
  emit_assign (code, self.result,
               emit_link (code, header, kind, chunk, bytes));
  emit_assign (&slow, self.result, emit_call (&slow, refill, header, bytes));
  end_function ();
  return decl;
}

/* The oldest chunk goes first, so that the largest ends up at the front.  */

static tree
define_give (int kind)
{
  struct new_function self;
  struct emitter *code = &self.code;
  tree decl = begin_helper ("give", kind, deallocator_type (), &self),
       chunk = self.parameters[0];
  tree previous = emit_read (code, pointer_word (chunk, CHUNK_PREVIOUS));
  struct emitter older
      = emit_if (code, NE_EXPR, previous, null_pointer_node, RARELY);
  emit_call (&older, decl, previous);
  if (is_scanned_kind (kind) || overwrites_dead_objects ())
    {
      tree base = emit_first_block (code, chunk);
      emit_memset (
          code, emit_convert (code, ptr_type_node, base),
          settings.poison ? POISON : 0,
          emit_binary (code, MINUS_EXPR,
                       emit_read (code, number_word (chunk, CHUNK_LIMIT)),
                       base));
    }
  tree cache = emit_own_cache (code);
  struct emitter foreign = emit_if (
      code, NE_EXPR, emit_read (code, pointer_word (chunk, CHUNK_OWNER)),
      cache, RARELY, self.done);
  emit_orphan (&foreign, kind, chunk);
  emit_assign (code, pointer_word (chunk, CHUNK_PREVIOUS),
               emit_get_list (code, cache, kind));
  emit_count_hidden (code, cache, kind, PLUS_EXPR, chunk);
  emit_put_list (code, cache, kind, chunk);
  end_function ();
  return decl;
}

/* Define the helper JOB, which says if its pointer is in the pieces before its
   chunks or, if LOOSELY, in or just past those chunks themselves.  */

static tree
define_search (const char *job, bool loosely)
{
  struct new_function self;
  tree decl = begin_helper (job, NO_CHUNKS,
                            build_function_type_list (integer_type_node,
                                                      ptr_type_node, sizetype,
                                                      NULL_TREE),
                            &self);
  DECL_PURE_P (decl) = true;
  struct list_loop loop = emit_list_loop (&self.code, self.parameters[0],
                                          CHUNK_PREVIOUS * WORD_BYTES);
  struct emitter *code = &loop.body;
  tree base
      = loosely
            ? emit_chunk_start (code, loop.item)
            : emit_read (code, number_word (loop.item, CHUNK_PREVIOUS_BASE));
  tree size = loosely ? emit_read (code, number_word (loop.item, CHUNK_SIZE))
                      : emit_binary (
                          code, MINUS_EXPR,
                          emit_read (code, number_word (loop.item,
                                                        CHUNK_PREVIOUS_LIMIT)),
                          base);
  tree offset = emit_convert (
      code, loosely ? uint32_type_node : sizetype,
      emit_binary (code, MINUS_EXPR, self.parameters[1], base));
  struct emitter inside
      = emit_if (code, loosely ? LE_EXPR : LT_EXPR, offset, size,
                 profile_probability::even (), self.done);
  emit_assign (&inside, self.result, integer_one_node);
  end_function ();
  return decl;
}

static tree
once_for_kind (vec<tree> *helpers, int kind, tree (*define) (int))
{
  if (helpers->is_empty ())
    helpers->safe_grow_cleared (chunk_kind_count ());
  if (!(*helpers)[kind])
    (*helpers)[kind] = define (kind);
  return (*helpers)[kind];
}

tree
take_helper (int kind)
{
  static vec<tree> helpers;
  return once_for_kind (&helpers, kind, define_take);
}

tree
give_helper (int kind)
{
  static vec<tree> helpers;
  return once_for_kind (&helpers, kind, define_give);
}

tree
owns_helper (void)
{
  static const tree helper = define_search ("owns", false);
  return helper;
}

tree
reaches_helper (void)
{
  static const tree helper = define_search ("reaches", true);
  return helper;
}
