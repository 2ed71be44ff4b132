/* The caches are in a static table, and a thread-local variable points to the
   one that a thread has claimed.  So a cache outlasts its thread, as a fiber's
   chunks may; a collector that scans static data sees it; and a library that
   is unloaded can find them all.  No lock is ever held, so a fork is harmless.

   A thread frees its cached chunks when it ends, by the destructor of a key.
   So does the thread that ends the program.  A library that is unloaded frees
   those of all threads.  It cannot tell that from the end of the program, when
   the others may still run, so in a library a thread takes its list out of the
   cache while it works on it.  */

#include "runtime/chunk-caches.h"

#include "runtime/helpers.h"
#include "support/settings.h"

#include "memmodel.h"

/* The first row of the table has the shared words, and the second stays empty,
   for the threads that find no cache free.  */
#define FIRST_CACHE 2
#define MAX_ROWS 256

/* No two rows share a line of the processor's cache.  */
#define ROW_ALIGN 64

enum key_state
{
  KEY_NONE,
  KEY_IN_THE_MAKING,
  KEY_READY,
  KEY_GONE
};

#define RARELY profile_probability::unlikely ()

/* Names.  They have all that the code depends on.  */

static char *
shared_name (const char *name)
{
  return xasprintf (STORAGE_PREFIX "chunks%d_%u%s_%s", CHUNK_VERSION,
                    settings.spill_limit, flag_shlib ? "_shared" : "", name);
}

/* One unit's code may use instructions that another's must not.  */

tree
begin_helper (const char *job, int kind, tree type,
              struct new_function *function)
{
  char *start = shared_name (job);
  char *name
      = xasprintf ("%s_%s%s%s_%x", start,
                   kind == NO_CHUNKS ? "any" : source_of_kind (kind)->name,
                   is_scanned_kind (kind) ? "_scanned" : "",
                   settings.poison              ? "_poison"
                   : overwrites_dead_objects () ? "_scrub"
                                                : "",
                   target_option_default_node ? cl_target_option_hash (
                       TREE_TARGET_OPTION (target_option_default_node))
                                              : 0);
  tree decl = begin_function (name, type, function);
  free (name);
  free (start);
  return decl;
}

static tree
declare_variable (const char *name, tree type, bool is_thread_local)
{
  char *full_name = shared_name (name);
  tree variable = new_shared_variable (full_name, type, is_thread_local);
  free (full_name);
  return variable;
}

static HOST_WIDE_INT
row_bytes (void)
{
  return ROUND_UP ((CACHE_LISTS + chunk_kind_count ()) * WORD_BYTES,
                   ROW_ALIGN);
}

static tree
table_address (void)
{
  static tree table;
  if (!table)
    {
      table = declare_variable (
          "table",
          build_array_type_nelts (ptr_type_node,
                                  MAX_ROWS * row_bytes () / WORD_BYTES),
          false);
      SET_DECL_ALIGN (table, ROW_ALIGN * BITS_PER_UNIT);
    }
  return build_fold_addr_expr (table);
}

static tree
own_cache_variable (void)
{
  static const tree variable = declare_variable ("own", ptr_type_node, true);
  return variable;
}

tree
emit_own_cache (struct emitter *code)
{
  return emit_read (code, own_cache_variable ());
}

/* Atomic words.  */

static tree
emit_exchange (struct emitter *code, tree row, int word, tree value)
{
  return emit_call (code, atomic_function (BUILT_IN_ATOMIC_EXCHANGE_N),
                    emit_word_address (code, row, word), value,
                    size_int (MEMMODEL_ACQ_REL));
}

static void
emit_publish (struct emitter *code, tree row, int word, tree value)
{
  emit_call (code, atomic_function (BUILT_IN_ATOMIC_STORE_N),
             emit_word_address (code, row, word), value,
             size_int (MEMMODEL_RELEASE));
}

/* Make the word VALUE if it is EXPECTED, and return what it was.  */

static tree
emit_swap_if (struct emitter *code, tree row, int word, tree expected,
              tree value)
{
  return emit_call (code,
                    atomic_function (BUILT_IN_SYNC_VAL_COMPARE_AND_SWAP_N),
                    emit_word_address (code, row, word), expected, value);
}

/* Lists.  */

void
emit_count (struct emitter *code, tree cache, enum cache_word word,
            enum tree_code operation, tree bytes)
{
  emit_assign (code, number_word (cache, word),
               emit_binary (code, operation,
                            emit_read (code, number_word (cache, word)),
                            bytes));
}

static bool
is_manual (int kind)
{
  return source_of_kind (kind) && !source_of_kind (kind)->emit_collections;
}

/* The list is revealed before the count is read, so a collection in another
   thread either sees it or has been counted.  */

static tree
emit_hidden_list (struct emitter *code, tree cache, int kind)
{
  tree list = new_register (ptr_type_node, "list");
  tree hidden = emit_read (code, number_word (cache, CACHE_LISTS + kind));
  emit_assign (code, list,
               emit_in_register (code, emit_binary (code, MINUS_EXPR,
                                                    size_zero_node, hidden)));
  tree now = source_of_kind (kind)->emit_collections (code);
  struct emitter stale = emit_if (
      code, NE_EXPR, now,
      emit_read (code, number_word (cache, CACHE_COLLECTIONS)), RARELY);
  emit_count (&stale, cache, CACHE_BYTES, MINUS_EXPR,
              emit_read (&stale, number_word (cache, CACHE_HIDDEN_BYTES)));
  emit_assign (&stale, number_word (cache, CACHE_HIDDEN_BYTES),
               size_zero_node);
  emit_assign (&stale, number_word (cache, CACHE_COLLECTIONS), now);
  for (int each = 1; each < chunk_kind_count (); each++)
    if (source_of_kind (each) && source_of_kind (each)->hides_cache)
      emit_assign (&stale, number_word (cache, CACHE_LISTS + each),
                   size_zero_node);
  emit_assign (&stale, list, null_pointer_node);
  return emit_read (code, list);
}

tree
emit_get_list (struct emitter *code, tree cache, int kind)
{
  if (source_of_kind (kind)->hides_cache)
    return emit_hidden_list (code, cache, kind);
  if (flag_shlib && is_manual (kind))
    return emit_convert (
        code, ptr_type_node,
        emit_exchange (code, cache, CACHE_LISTS + kind, size_zero_node));
  return emit_read (code, pointer_word (cache, CACHE_LISTS + kind));
}

void
emit_put_list (struct emitter *code, tree cache, int kind, tree list)
{
  if (flag_shlib && is_manual (kind))
    emit_publish (code, cache, CACHE_LISTS + kind, list);
  else
    emit_assign (code, number_word (cache, CACHE_LISTS + kind),
                 source_of_kind (kind)->hides_cache
                     ? emit_binary (code, MINUS_EXPR, size_zero_node, list)
                     : list);
}

/* Giving chunks up.  */

static void
emit_release (struct emitter *code, tree chunk)
{
  tree release
      = emit_read (code, memory_at (build_pointer_type (deallocator_type ()),
                                    chunk, CHUNK_RELEASE * WORD_BYTES));
  auto_vec<tree, 1> arguments;
  arguments.quick_push (chunk);
  gcall *call = gimple_build_call_vec (release, arguments);
  gimple_call_set_nothrow (call, true);
  emit (code, call);
}

void
emit_drop (struct emitter *code, tree cache, int kind, tree chunk)
{
  emit_count (code, cache, CACHE_BYTES, MINUS_EXPR,
              emit_read (code, number_word (chunk, CHUNK_SIZE)));
  if (is_manual (kind))
    emit_release (code, chunk);
}

static void
emit_return_bytes (struct emitter *code, tree chunk)
{
  tree owner = emit_read (code, pointer_word (chunk, CHUNK_OWNER));
  emit_call (code, atomic_function (BUILT_IN_ATOMIC_FETCH_ADD_N),
             emit_word_address (code, owner, CACHE_RETURNED),
             emit_read (code, number_word (chunk, CHUNK_SIZE)),
             size_int (MEMMODEL_RELAXED));
}

/* One that has to be freed counts against its owner until it is.  */

void
emit_orphan (struct emitter *code, int kind, tree chunk)
{
  if (!is_manual (kind))
    {
      emit_return_bytes (code, chunk);
      return;
    }
  tree first = new_register (sizetype, "first");
  emit_assign (code, first, size_zero_node);
  basic_block again = emit_label (code);
  tree expected = emit_read (code, first);
  emit_assign (code, number_word (chunk, CHUNK_PREVIOUS), expected);
  emit_assign (
      code, first,
      emit_swap_if (code, table_address (), SHARED_ORPHANS, expected, chunk));
  emit_jump_if (code, NE_EXPR, emit_read (code, first), expected, again,
                profile_probability::even ());
}

/* Free the chunks of the list at WORD of ROW, and tell their owners.  */

static void
emit_free_list (struct emitter *code, tree row, int word)
{
  struct list_loop loop
      = emit_list_loop (code, emit_exchange (code, row, word, size_zero_node),
                        CHUNK_PREVIOUS * WORD_BYTES);
  emit_return_bytes (&loop.body, loop.item);
  emit_release (&loop.body, loop.item);
}

/* Return an emitter for code that runs if the atomic WORD of ROW is set.  */

static struct emitter
emit_if_set (struct emitter *code, tree row, int word)
{
  tree value = emit_call (code, atomic_function (BUILT_IN_ATOMIC_LOAD_N),
                          emit_word_address (code, row, word),
                          size_int (MEMMODEL_RELAXED));
  return emit_if (code, NE_EXPR, value, size_zero_node, RARELY);
}

void
emit_settlement (struct emitter *code, tree cache, bool frees)
{
  if (frees)
    {
      struct emitter orphaned
          = emit_if_set (code, table_address (), SHARED_ORPHANS);
      emit_free_list (&orphaned, table_address (), SHARED_ORPHANS);
    }
  struct emitter returned = emit_if_set (code, cache, CACHE_RETURNED);
  emit_count (
      &returned, cache, CACHE_BYTES, MINUS_EXPR,
      emit_exchange (&returned, cache, CACHE_RETURNED, size_zero_node));
}

/* Threads.  */

/* void empty (cache): free what it has from allocators with no collector.  */

static tree
define_empty (void)
{
  struct new_function self;
  tree decl = begin_helper ("empty", NO_CHUNKS, deallocator_type (), &self);
  for (int kind = 1; kind < chunk_kind_count (); kind++)
    if (is_manual (kind))
      emit_free_list (&self.code, self.parameters[0], CACHE_LISTS + kind);
  emit_free_list (&self.code, table_address (), SHARED_ORPHANS);
  end_function ();
  return decl;
}

/* void leave (cache): the destructor of the key.  */

static tree
define_leave (tree empty)
{
  struct new_function self;
  tree decl = begin_helper ("leave", NO_CHUNKS, deallocator_type (), &self);
  emit_assign (&self.code, own_cache_variable (), null_pointer_node);
  emit_call (&self.code, empty, self.parameters[0]);
  emit_publish (&self.code, self.parameters[0], CACHE_CLAIMED, size_zero_node);
  end_function ();
  return decl;
}

static tree
key_reference (void)
{
  return memory_at (unsigned_type_node, table_address (),
                    SHARED_KEY * WORD_BYTES);
}

/* Return an emitter for code that runs if the program has threads, and set
 *FUNCTION to their function NAME, of the given parameters.  */

static struct emitter
emit_if_threaded (struct emitter *code, tree *function, const char *name,
                  tree first, tree second = NULL_TREE)
{
  *function = weak_reference (
      name,
      build_function_type_list (integer_type_node, first, second, NULL_TREE));
  return emit_if (code, NE_EXPR, build_fold_addr_expr (*function),
                  null_pointer_node, profile_probability::likely ());
}

static struct counted_loop
emit_cache_loop (struct emitter *code, tree *cache)
{
  struct counted_loop loop
      = emit_loop (code, size_int ((MAX_ROWS - FIRST_CACHE) * row_bytes ()),
                   size_int (row_bytes ()));
  *cache = emit_offset (
      &loop.body, emit_offset (&loop.body, table_address (), loop.offset),
      size_int (FIRST_CACHE * row_bytes ()));
  return loop;
}

static tree
emit_no_cache (struct emitter *code)
{
  return emit_offset (code, table_address (), size_int (row_bytes ()));
}

/* void finish (void): a static destructor.  Each object file runs it once,
   after the program's own, which may still take chunks.  The key always goes,
   since code that was not compiled for a library may be in one too.  */

static void
define_finish (tree empty)
{
  struct new_function self;
  struct emitter *code = &self.code;
  tree decl = begin_helper (
           "finish", NO_CHUNKS,
           build_function_type_list (void_type_node, NULL_TREE), &self),
       cache, delete_key;
  emit_jump_if (code, NE_EXPR,
                emit_exchange (code, table_address (), SHARED_KEY_STATE,
                               size_int (KEY_GONE)),
                size_int (KEY_READY), self.done, RARELY);
  struct emitter threaded = emit_if_threaded (
      code, &delete_key, "pthread_key_delete", unsigned_type_node);
  emit_call (&threaded, delete_key, emit_read (&threaded, key_reference ()));
  cache = emit_own_cache (code);
  emit_assign (code, own_cache_variable (), emit_no_cache (code));
  struct emitter each = flag_shlib
                            ? emit_cache_loop (code, &cache).body
                            : emit_if (code, NE_EXPR, cache, null_pointer_node,
                                       profile_probability::likely ());
  emit_call (&each, empty, cache);
  DECL_STATIC_DESTRUCTOR (decl) = true;
  decl_fini_priority_insert (decl, MAX_RESERVED_INIT_PRIORITY);
  end_function ();
}

/* Make the key, if this is the first thread to need it.  Go to FAILED if there
   is none, or none yet.  */

static void
emit_key (struct emitter *code, tree leave, basic_block failed)
{
  tree table = table_address (), create_key;
  tree state = new_register (sizetype, "state");
  emit_assign (code, state,
               emit_swap_if (code, table, SHARED_KEY_STATE,
                             size_int (KEY_NONE),
                             size_int (KEY_IN_THE_MAKING)));
  struct emitter first = emit_if (code, EQ_EXPR, emit_read (code, state),
                                  size_int (KEY_NONE), RARELY);
  struct emitter threaded = emit_if_threaded (
      &first, &create_key, "pthread_key_create", ptr_type_node, ptr_type_node);
  tree error = emit_call (&threaded, create_key,
                          emit_word_address (&threaded, table, SHARED_KEY),
                          build_fold_addr_expr (leave));
  emit_jump_if (&threaded, NE_EXPR, error, integer_zero_node, failed, RARELY);
  emit_publish (&first, table, SHARED_KEY_STATE, size_int (KEY_READY));
  emit_assign (&first, state, size_int (KEY_READY));
  emit_jump_if (code, NE_EXPR, emit_read (code, state), size_int (KEY_READY),
                failed, RARELY);
}

/* cache claim (void): find the running thread a cache.  */

static tree
define_claim (void)
{
  tree empty = define_empty (), leave = define_leave (empty), cache, set_value;
  define_finish (empty);
  struct new_function self;
  struct emitter *code = &self.code;
  tree decl = begin_helper (
      "claim", NO_CHUNKS, build_function_type_list (ptr_type_node, NULL_TREE),
      &self);
  tree no_cache = emit_no_cache (code);
  emit_assign (code, self.result, no_cache);
  emit_key (code, leave, self.done);

  struct counted_loop loop = emit_cache_loop (code, &cache);
  struct emitter found = emit_if (
      &loop.body, EQ_EXPR,
      emit_exchange (&loop.body, cache, CACHE_CLAIMED, size_one_node),
      size_zero_node, profile_probability::even (), self.done);
  struct emitter threaded
      = emit_if_threaded (&found, &set_value, "pthread_setspecific",
                          unsigned_type_node, ptr_type_node);
  emit_call (&threaded, set_value, emit_read (&threaded, key_reference ()),
             cache);
  emit_assign (&found, own_cache_variable (), cache);
  emit_assign (&found, self.result, cache);
  emit_assign (code, own_cache_variable (), no_cache);
  end_function ();
  return decl;
}

tree
emit_claimed_cache (struct emitter *code, basic_block none)
{
  static const tree claim = define_claim ();
  tree cache = new_register (ptr_type_node, "cache");
  emit_assign (code, cache, emit_own_cache (code));
  struct emitter first = emit_if (code, EQ_EXPR, emit_read (code, cache),
                                  null_pointer_node, RARELY);
  emit_assign (&first, cache, emit_call (&first, claim, NULL_TREE));
  cache = emit_read (code, cache);
  emit_jump_if (code, EQ_EXPR, cache, emit_no_cache (code), none, RARELY);
  return cache;
}
