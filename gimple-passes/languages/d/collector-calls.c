/* The calls that druntime's hooks make of the collector, with the arguments
   worked out at compile time.  */

#include "languages/d/d-passes.h"

struct d_block
emit_block_call (struct emitter *code, const struct request *request,
                 const char *name, std::initializer_list<tree> arguments,
                 tree *bits)
{
  tree info = block_info_variable ();
  emit_runtime_call (code, request->call, name, TREE_TYPE (info), arguments,
                     info);
  *bits = emit_read (code, part_of (unsigned_type_node, info, 2 * WORD_BYTES));
  return emit_block_of (code, info);
}

static tree
attributes_for (const struct request *request, unsigned more)
{
  return build_int_cst (unsigned_type_node,
                        more | (request->is_plain_data ? BIT_NO_SCAN : 0));
}

/* What tells a precise collector where the pointers of REQUEST are.  */

static tree
layout_of (const struct request *request)
{
  if (tree info = request_argument (request, ROLE_CLASS))
    return info;
  tree item = request_argument (request, ROLE_ITEM);
  tree info
      = request->is_plain_data
            ? NULL_TREE
            : unqualified_d_type (
                item ? item : request_argument (request, ROLE_ARRAY), !item);
  return info ? info : null_pointer_node;
}

struct d_block
emit_small_array (struct emitter *code, const struct request *request,
                  tree bytes, basic_block failed)
{
  tree padded = emit_convert (code, size_type_node,
                              emit_plus (code, bytes, size_one_node));
  tree bits = attributes_for (request, BIT_APPENDABLE);
  struct d_block block
      = emit_block_call (code, request, "gc_qalloc",
                         { padded, bits, layout_of (request) }, &bits);
  emit_jump_if (code, GT_EXPR, emit_minus (code, block.size, size_one_node),
                size_int (MAX_SMALL_ARRAY_BYTES), failed, ALMOST_NEVER);
  return block;
}

void
emit_small_length (struct emitter *code, struct d_block block, tree bytes)
{
  emit_assign (code,
               memory_at (unsigned_char_type_node,
                          emit_offset (code, block.base, block.size), -1),
               bytes);
}

tree
emit_object_block (struct emitter *code, const struct request *request)
{
  return emit_runtime_call (code, request->call, "gc_malloc", ptr_type_node,
                            { build_int_cst (size_type_node, request->unit),
                              attributes_for (request, 0),
                              layout_of (request) });
}
