/* When druntime grows an array that is in a block of the collector, the new
   block takes that one's attributes.  Without "appendable" it would be copied
   at each append, and a precise collector would take it for one element.

   So a chunk is appendable, and says that none of it is used.  No array in it
   ends where its used part does, so druntime grows none in place.  */

#include "runtime/d/chunk-source.h"

#include "ir/fills.h"
#include "ir/notes.h"
#include "runtime/d/blocks.h"
#include "runtime/d/requests.h"
#include "runtime/helpers.h"

#define STATISTICS "gc_profileStats"

/* More than that function returns.  The first is the count of collections.  */
#define STATISTICS_WORDS 16

/* A block of a page or more has its used length in its first word, and a
   smaller one in so many bytes at its end, at most.  */
#define TRAILER_BYTES 2

bool
is_registered_d_allocator (const struct model *model)
{
  return model->built_in && model->scope == SCOPE_D
         && has_note (current_function_decl, NOTE_REGISTERED);
}

static bool
is_of_druntime (const struct request *request)
{
  return is_registered_d_allocator (request->model);
}

static tree
statistics_type (void)
{
  tree record = make_node (RECORD_TYPE);
  tree words
      = build_decl (BUILTINS_LOCATION, FIELD_DECL, NULL_TREE,
                    build_array_type_nelts (size_type_node, STATISTICS_WORDS));
  finish_builtin_struct (record, STORAGE_PREFIX "statistics", words,
                         NULL_TREE);
  return build_function_type_list (record, NULL_TREE);
}

static struct d_block
emit_appendable_block (struct emitter *code, tree bytes, bool is_scanned,
                       basic_block refused)
{
  tree info = block_info_variable ();
  tree allocator = emit_linked (
      code, "gc_qalloc",
      build_function_type_list (TREE_TYPE (info), size_type_node,
                                unsigned_type_node, ptr_type_node, NULL_TREE),
      refused);
  TREE_NOTHROW (allocator) = false;
  gcall *call = gimple_build_call (
      allocator, 3, emit_convert (code, size_type_node, bytes),
      build_int_cst (unsigned_type_node,
                     BIT_APPENDABLE | (is_scanned ? 0 : BIT_NO_SCAN)),
      null_pointer_node);
  gimple_call_set_lhs (call, info);
  emit (code, call);
  return emit_block_of (code, info);
}

static tree
emit_chunk (struct emitter *code, tree bytes, bool is_scanned, tree *,
            basic_block refused)
{
  emit_linked (code, STATISTICS, statistics_type (), refused);
  const struct d_block block = emit_appendable_block (
      code, emit_binary (code, PLUS_EXPR, bytes, size_int (TRAILER_BYTES)),
      is_scanned, refused);
  emit_jump_if (code, EQ_EXPR, block.base, null_pointer_node, refused,
                profile_probability::very_unlikely ());
  emit_memset (code, block.base, 0,
               is_scanned ? bytes : size_int (WORD_BYTES));
  emit_memset (code,
               emit_offset (code, block.base,
                            emit_binary (code, MINUS_EXPR, block.size,
                                         size_int (TRAILER_BYTES))),
               0, size_int (TRAILER_BYTES));
  return block.base;
}

static tree
emit_collections (struct emitter *code)
{
  tree type = statistics_type (),
       statistics = create_tmp_var (TREE_TYPE (type));
  gcall *call = gimple_build_call (weak_reference (STATISTICS, type), 0);
  gimple_call_set_lhs (call, statistics);
  emit (code, call);
  return emit_read (code, part_of (sizetype, statistics, 0));
}

const struct chunk_source d_chunks
    = { "d", is_of_druntime, emit_chunk, emit_collections, false, false };
