/* GCC's headers, in an order that they accept, and the one place where its
   versions differ.  */

#ifndef MEMOPT_GCC_H
#define MEMOPT_GCC_H

#include "gcc-plugin.h"
#include "backend.h"
#include "target.h"
#include "tree.h"
#include "gimple.h"
#include "cfghooks.h"
#include "tree-pass.h"
#include "ssa.h"
#include "cgraph.h"
#include "diagnostic-core.h"
#include "fold-const.h"
#include "stor-layout.h"
#include "attribs.h"
#include "calls.h"
#include "cfganal.h"
#include "cfgloop.h"
#include "gimple-fold.h"
#include "gimple-iterator.h"
#include "gimple-walk.h"
#include "gimplify.h"
#include "langhooks.h"
#include "sreal.h"
#include "tree-cfg.h"
#include "tree-dfa.h"
#include "tree-eh.h"
#include "tree-into-ssa.h"
#include "tree-ssa.h"

#include "support/plain.h"

/* Bytes in a pointer.  */
#define WORD_BYTES ((HOST_WIDE_INT)(POINTER_SIZE / BITS_PER_UNIT))

/* Set GSI to each statement of FN in turn, debug statements aside.  The body
   may not add or remove any.  */
#define FOR_EACH_STATEMENT(gsi, fn)                                           \
  for (basic_block gsi##_block = ENTRY_BLOCK_PTR_FOR_FN (fn)->next_bb;        \
       gsi##_block != EXIT_BLOCK_PTR_FOR_FN (fn);                             \
       gsi##_block = gsi##_block->next_bb)                                    \
    for (gimple_stmt_iterator gsi = gsi_start_nondebug_bb (gsi##_block);      \
         !gsi_end_p (gsi); gsi_next_nondebug (&(gsi)))

/* The size of TYPE in bytes, or -1 if it is not a constant.  */

inline HOST_WIDE_INT
size_of_type (const_tree type)
{
  return int_size_in_bytes (type);
}

/* The name by which the linker knows DECL.  */

inline const char *
linker_name (tree decl)
{
  const char *name = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl));
  return name[0] == '*' ? name + 1 : name;
}

/* Whether EXPR, an operand or a reference, has no register form.  */

inline bool
is_aggregate (const_tree expr)
{
  return !is_gimple_reg_type (TREE_TYPE (expr));
}

/* Whether STATEMENT is in a loop that GCC knows of.  Only estimates may rest
   on this.  */

inline bool
is_in_loop (const gimple *statement)
{
  const class loop *loop = gimple_bb (statement)->loop_father;
  return loop && loop_outer (loop);
}

/* How often STATEMENT runs for each call of the current function.  */

inline sreal
frequency_of (const gimple *statement)
{
  return gimple_bb (statement)->count.to_sreal_scale (
      ENTRY_BLOCK_PTR_FOR_FN (cfun)->count);
}

/* Whether FN is compiled at a level at which memopt may change it.  */

inline bool
is_optimized (tree fn)
{
  return opt_for_fn (fn, optimize) && !opt_for_fn (fn, optimize_debug);
}

/* Whether gdc made DECL from a template.  It has no other way to say so than
   DECL_INSTANTIATED, a flag of its own.  */

inline bool
is_d_template_instance (tree decl)
{
  return strcmp (lang_hooks.name, "GNU D") == 0 && DECL_LANG_FLAG_2 (decl);
}

#endif
