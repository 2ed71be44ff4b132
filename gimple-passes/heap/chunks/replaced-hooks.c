/* druntime's hooks are weak, and any unit of the program may replace one. Only
   the link shows that:

       if ((uintptr_t) _d_newclass - (uintptr_t) rt_finalize2 + 8192 > 32768)
         p = _d_newclass (&C.__Class);

   All the hooks are in one small module with rt_finalize2, which is not weak.
   No code of the program comes that near: it is in another mapping or, in a
   static link, ahead of the modules of druntime that every program has.  Where
   that cannot be told, every hook counts as replaced.  */

#include "heap/chunks/chunks.h"
#include "models/d/druntime.h"

#define LANDMARK "rt_finalize2"

/* Bounds on the module's code before that function, and in all.  */
#define BYTES_BEFORE 8192
#define MODULE_BYTES 32768

/* This follows it, unless the linker has sorted the functions by name.  */
#define SECOND_LANDMARK "rt_finalize"

static const struct
{
  const char *hook, *callee;
} inner_hooks[] = { { "_d_newitemT", "_d_newitemU" },
                    { "_d_newitemiT", "_d_newitemU" },
                    { "_d_newarrayT", "_d_newarrayU" },
                    { "_d_newarrayiT", "_d_newarrayU" },
                    { "_d_arrayappendT", "_d_arrayappendcTX" } };

/* Code that is not position-independent takes a library's function to be at
   its entry in the PLT, beside the program's own.  Only x86-64 has a cure.  */

static bool
has_true_addresses (void)
{
#ifdef TARGET_GNU_TLS
  if (TARGET_64BIT && ix86_cmodel == CM_SMALL)
    return true;
#endif
  return flag_pic;
}

static tree
emit_address_of (struct emitter *code, const char *name)
{
  tree type = build_function_type_list (void_type_node, NULL_TREE);
  tree function = weak_reference (name, type);
  add_attribute (function, "noplt", NULL_TREE);
  return emit_convert (code, sizetype, build_fold_addr_expr (function));
}

static void
emit_jump_if_far (struct emitter *code, const char *hook, tree start,
                  basic_block target)
{
  emit_jump_if (code, GT_EXPR,
                emit_minus (code, emit_address_of (code, hook), start),
                size_int (MODULE_BYTES), target, ALMOST_NEVER);
}

void
emit_jump_if_replaced (struct emitter *code, const char *hook,
                       basic_block target)
{
  tree landmark = has_true_addresses () ? emit_address_of (code, LANDMARK)
                                        : size_int (-1);
  emit_jump_if (code, LE_EXPR, emit_address_of (code, SECOND_LANDMARK),
                landmark, target, ALMOST_NEVER);
  tree start = emit_minus (code, landmark, size_int (BYTES_BEFORE));
  emit_jump_if_far (code, hook, start, target);
  for (const auto &inner : inner_hooks)
    if (strcmp (inner.hook, hook) == 0)
      emit_jump_if_far (code, inner.callee, start, target);
}
