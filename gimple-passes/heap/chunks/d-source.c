/* When druntime grows an array that is in a block of the collector, the new
   block takes that one's attributes.  Without "appendable" it would be copied
   at each append, and a precise collector would take it for one element.

   So a chunk is appendable, and says that none of it is used.  No array in it
   ends where its used part does, so druntime grows none in place.  */

#include "heap/chunks/chunks.h"
#include "models/d/druntime.h"

/* A block of a page or more has its used length in its first word, and a
   smaller one in so many bytes at its end, at most.  */
#define TRAILER_BYTES 2

#define BLOCK_INFO STORAGE_PREFIX "block"

tree
block_info_variable (void)
{
  for (tree variable : cfun->local_decls)
    if (DECL_NAME (variable) && id_equal (DECL_NAME (variable), BLOCK_INFO))
      return variable;
  tree fields = NULL_TREE, record = make_node (RECORD_TYPE);
  for (tree type : { unsigned_type_node, size_type_node, ptr_type_node })
    fields = chainon (
        fields, build_decl (BUILTINS_LOCATION, FIELD_DECL, NULL_TREE, type));
  finish_builtin_struct (record, BLOCK_INFO, fields, NULL_TREE);
  tree variable = create_tmp_var (record);
  DECL_NAME (variable) = get_identifier (BLOCK_INFO);
  return variable;
}

struct d_block
emit_block_of (struct emitter *code, tree info)
{
  return { emit_read (code, part_of (ptr_type_node, info, 0)),
           emit_read (code, part_of (sizetype, info, WORD_BYTES)) };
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

tree
emit_d_memory (struct emitter *code, tree bytes, bool is_scanned,
               basic_block refused)
{
  for (const char *hook : { "_d_allocmemory", "_d_newclass", "_d_newarrayT",
                            GCC_MAJOR < 13 ? "_d_newitemT" : "_d_newitemU" })
    emit_jump_if_replaced (code, hook, refused);
  const struct d_block block = emit_appendable_block (
      code, emit_plus (code, bytes, size_int (TRAILER_BYTES)), is_scanned,
      refused);
  emit_jump_if (code, EQ_EXPR, block.base, null_pointer_node, refused,
                ALMOST_NEVER);
  emit_memset (code, block.base, 0,
               is_scanned ? bytes : size_int (WORD_BYTES));
  emit_memset (
      code,
      emit_offset (code, block.base,
                   emit_minus (code, block.size, size_int (TRAILER_BYTES))),
      0, size_int (TRAILER_BYTES));
  return block.base;
}
