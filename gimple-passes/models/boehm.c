/* The hooks for Boehm's collector, and for Guile, which is built on it.  */

#include "models/runtimes.h"

#include "ir/notes.h"
#include "heap/chunks/sources.h"
#include "heap/rewrite/helpers.h"
#include "models/request.h"
#include "models/traits.h"
#include "support/settings.h"

#include "langhooks.h"

/* Its kinds of object.  The others can have callbacks, or are roots.  */
enum
{
  KIND_POINTER_FREE = 0,
  KIND_NORMAL = 1
};

static unsigned
traits_shown_by (const cgraph_node *node)
{
  const char *name = linker_name (node->decl);
  return startswith (name, "scm_") << TRAIT_CONTINUATIONS
         | startswith (name, "GC_") << TRAIT_COLLECTED_MALLOC;
}

/* GCC's atomic operations return a pointer as an integer.  */

static bool
makes_pointer_of_integer (const gimple *statement)
{
  if (!gimple_assign_cast_p (statement))
    return false;
  tree type = TREE_TYPE (gimple_assign_lhs (statement)),
       source = gimple_assign_rhs1 (statement);
  return POINTER_TYPE_P (type) && !FUNCTION_POINTER_TYPE_P (type)
         && INTEGRAL_TYPE_P (TREE_TYPE (source))
         && !(TREE_CODE (source) == SSA_NAME
              && gimple_call_builtin_p (SSA_NAME_DEF_STMT (source)));
}

/* The function that shows this may be gone by the link, so all get the note.
   D does not allow a pointer to be kept only as an integer.  */

static void
prepare (void)
{
  if (is_idle () || !(lang_GNU_C () || lang_GNU_CXX ())
      || has_note (current_function_decl, NOTE_TAGGED_WORDS))
    return;
  basic_block block;
  cgraph_node *node;
  FOR_EACH_BB_FN (block, cfun)
    for (auto i = gsi_start_bb (block); !gsi_end_p (i); gsi_next (&i))
      if (makes_pointer_of_integer (gsi_stmt (i)))
        {
          FOR_EACH_DEFINED_FUNCTION (node)
            set_note (node->decl, NOTE_TAGGED_WORDS);
          return;
        }
}

static const char *
collected_allocator (void)
{
  return "GC_malloc";
}

static struct verdict
describe (struct request *request)
{
  tree kind = request_argument (request, ROLE_KIND);
  if (!kind)
    return allowed ();
  if (!tree_fits_uhwi_p (kind) || tree_to_uhwi (kind) > KIND_NORMAL)
    return refused (REASON_UNKNOWN_KIND);
  request->is_plain_data = tree_to_uhwi (kind) == KIND_POINTER_FREE;
  request->fill = request->is_plain_data ? FILL_NONE : FILL_ZERO;
  return allowed ();
}

/* Chunks.  */

#define COLLECTION_COUNTER "GC_get_gc_no"
#define HEAP_SIZE "GC_get_heap_size"

/* A chunk for many blocks is no more than this share of the heap.  */
#define HEAP_SHARE 16

static bool
is_of_boehm (const struct request *request)
{
  return startswith (request->model->name, "GC_");
}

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
                integer_zero_node, refused, profile_probability::unlikely ());
}

/* A collector that looks for leaks would report the chunks that it reclaims.
   An incremental one may have to be told of each store to a scanned block.  A
   region keeps the address of each chunk's start.  */

static tree
emit_memory (struct emitter *code, tree bytes, bool is_scanned,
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

static void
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

static tree
emit_collections (struct emitter *code)
{
  return emit_counter (code, COLLECTION_COUNTER);
}

/* The heap may be at its limit, and the program's handler for that hears of a
   chunk as of any block.  */

static tree
emit_spare_bytes (struct emitter *code)
{
  return emit_binary (code, TRUNC_DIV_EXPR, emit_counter (code, HEAP_SIZE),
                      size_int (HEAP_SHARE));
}

static const struct chunk_source chunks
    = { "boehm", is_of_boehm,       emit_memory,      true,
        NULL,    emit_linking_test, emit_collections, emit_spare_bytes };

void
set_up_boehm (struct runtime *runtime)
{
  add_chunk_source (&chunks);
  runtime->prepare = prepare;
  runtime->traits_shown_by = traits_shown_by;
  runtime->collected_allocator = collected_allocator;
  runtime->describe = describe;
}
