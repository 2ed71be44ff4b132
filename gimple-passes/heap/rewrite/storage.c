/* What the kinds of storage have in common.  */

#include "heap/rewrite/storage.h"

/* The variable is an array of bytes, so that it can take any type, and it has
   a name, so that a debugger can follow pointers into it.  */

tree
declare_storage (const struct storage *storage, const char *name)
{
  tree type = build_array_type_nelts (unsigned_char_type_node, storage->size);
  tree variable = build_decl (DECL_SOURCE_LOCATION (current_function_decl),
                              VAR_DECL, get_identifier (name), type);
  SET_DECL_ALIGN (variable, storage->align * BITS_PER_UNIT);
  DECL_USER_ALIGN (variable) = true;
  TREE_USED (variable) = TREE_ADDRESSABLE (variable) = true;
  DECL_SEEN_IN_BIND_EXPR_P (variable) = true;
  DECL_CONTEXT (variable) = current_function_decl;
  suppress_warning (variable);
  if (storage->is_root)
    make_root (variable);
  tree scope = DECL_INITIAL (current_function_decl);
  BLOCK_VARS (scope) = chainon (BLOCK_VARS (scope), variable);
  add_local_decl (cfun, variable);
  return variable;
}

void
emit_overwrite (struct emitter *code, const struct storage *storage,
                tree variable, tree first, tree end)
{
  if (!is_overwritten (storage) || operand_equal_p (first, end, 0))
    return;
  tree start = emit_offset (code, build_fold_addr_expr (variable), first);
  emit_memset (code, start, settings.poison ? POISON : 0,
               emit_minus (code, end, first));
  /* Pretend to read it, or GCC would delete the stores.  */
  emit (code, build_barrier (variable));
}

void
emit_end_of_life (struct emitter *code, const struct placed_storage *self)
{
  emit (code, build_end_of_life (self->variable));
}
