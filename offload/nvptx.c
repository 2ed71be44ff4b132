/* NVIDIA's shared memory.

   An OpenMP thread is a warp, numbered by %tid.y.  Any pointer can point to
   shared memory, so only the array's address changes.  */

#include "device.h"

#define WARPS 32

/* What a kernel may declare.  */
#define SHARED_BYTES (48 << 10)

/* libgomp and libgcc have a few words there for each warp.  */
#define LIBRARY_BYTES 1024

#define SHARED "shared"

static HOST_WIDE_INT
free_bytes (void)
{
  HOST_WIDE_INT bytes = SHARED_BYTES - LIBRARY_BYTES;
  varpool_node *variable;
  FOR_EACH_VARIABLE (variable)
    if (has_attribute (variable->decl, SHARED))
      bytes -= MAX (size_of_type (TREE_TYPE (variable->decl)), 0)
               + DECL_ALIGN_UNIT (variable->decl);
  return bytes;
}

static struct verdict
can_reach (tree)
{
  return allowed ();
}

static tree
build_thread_number (gimple_seq *code)
{
  tree number = make_ssa_name (unsigned_type_node);
  vec<tree, va_gc> *outputs = NULL;
  vec_safe_push (outputs, asm_operand ("=r", number));
  gasm *read = gimple_build_asm_vec ("mov.u32\t%0, %%tid.y;", NULL, outputs,
                                     NULL, NULL);
  SSA_NAME_DEF_STMT (number) = read;
  gimple_seq_add_stmt (code, read);
  return gimple_convert (code, sizetype, number);
}

static void
move (tree array, struct slices slices)
{
  tree type = build_array_type_nelts (unsigned_char_type_node,
                                      slices.stride * WARPS);
  tree shared = new_local_variable ("slices", type, NULL_TREE);
  add_attribute (shared, SHARED, NULL_TREE);
  SET_DECL_ALIGN (shared, MAX_SLICE_ALIGN * BITS_PER_UNIT);
  DECL_USER_ALIGN (shared) = TREE_ADDRESSABLE (shared) = true;

  gimple_seq code = NULL;
  tree thread = build_thread_number (&code);
  tree offset = gimple_build (&code, MULT_EXPR, sizetype, thread,
                              size_int (slices.stride));
  tree slice = gimple_build (&code, POINTER_PLUS_EXPR, ptr_type_node,
                             build_fold_addr_expr (shared), offset);
  substitute_slice (array, slices, code, slice);
}

const struct device nvptx
    = { "nvptx-none", WARPS, free_bytes, can_reach, move, NULL };
