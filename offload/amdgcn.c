/* AMD's local data share, the LDS.

   An OpenMP thread is a wavefront.  GCC's ordinary pointers cannot reach the
   LDS, so every access must be in sight, and is given that address space
   (named-space.c).  GCC asks for a fixed 1536 bytes for each team; the slices
   come after those.  */

#include "device.h"

#include "omp-general.h"
#include "opts.h"

#define WAVEFRONTS 16
#define GCC_BYTES 1536

/* What -mgang-private-size can make a kernel ask for, and what GCC adds to the
   option's value.  */
#define MAX_BYTES 32768
#define BYTES_BESIDE_OPTION 1024

/* The dimension of a launch that numbers the threads.  */
#define THREAD_DIMENSION 1

static tree
find_built_in (const char *name)
{
  for (unsigned code = 0;; code++)
    {
      tree function = targetm.builtin_decl (code, true);
      gcc_assert (function != error_mark_node);
      if (function && id_equal (DECL_NAME (function), name))
        return function;
    }
}

/* This built-in function returns a pointer to the LDS.  */

static addr_space_t
lds (void)
{
  tree function = find_built_in ("__builtin_gcn_single_copy_start");
  return TYPE_ADDR_SPACE (TREE_TYPE (TREE_TYPE (TREE_TYPE (function))));
}

static HOST_WIDE_INT
free_bytes (void)
{
  return MAX_BYTES - GCC_BYTES;
}

static struct verdict
can_reach (tree array)
{
  return refused_if (!can_change_space (array), REASON_OTHER_SPACE);
}

static void
move (tree array, struct slices slices)
{
  change_space (array, lds ());
  tree position = find_built_in ("__builtin_gcn_dim_pos");
  gcall *call = gimple_build_call (
      position, 1, build_int_cst (integer_type_node, THREAD_DIMENSION));
  gimple_call_set_lhs (call, make_ssa_name (TREE_TYPE (TREE_TYPE (position))));
  gimple_seq code = NULL;
  gimple_seq_add_stmt (&code, call);
  tree thread = gimple_convert (&code, sizetype, gimple_call_lhs (call));
  tree offset = gimple_build (&code, MULT_EXPR, sizetype, thread,
                              size_int (slices.stride));
  offset = gimple_build (&code, PLUS_EXPR, sizetype, offset,
                         size_int (GCC_BYTES + slices.offset));
  substitute_slice (array, slices, code,
                    gimple_convert (&code, ptr_type_node, offset));
}

/* Only in OpenACC does the back end take the size that it is asked for.  It
   needs that for the limit that each prologue sets, and to describe a kernel.
   There it also wants the dimensions of the launch, where 0 means none.  */

static void
before_pass (void *pass, void *)
{
  const char *name = ((opt_pass *)pass)->name;
  bool is_final = name && !strcmp (name, "final");
  flag_openacc = is_final || (name && !strcmp (name, "pro_and_epilogue"));
  if (is_final)
    oacc_replace_fn_attrib (current_function_decl,
                            number_list (0, number_list (0, number_list (0))));
}

static void
reserve (HOST_WIDE_INT bytes)
{
  size_t option = find_opt ("mgang-private-size=", CL_TARGET);
  int *size = (int *)option_flag_var (option, &global_options), asked = *size;
  *size = GCC_BYTES + bytes - BYTES_BESIDE_OPTION;
  targetm.target_option.override ();
  *size = asked;
  register_callback ("memopt", PLUGIN_PASS_EXECUTION, before_pass, NULL);
}

const struct device amdgcn
    = { "amdgcn-amdhsa", WAVEFRONTS, free_bytes, can_reach, move, reserve };
