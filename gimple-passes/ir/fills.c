/* Calls of memset and memmove, or what does as well.  */

#include "ir/emitter.h"

static void
emit_built_in (struct emitter *code, enum built_in_function function, tree a,
               tree b, tree c)
{
  emit_call (code, builtin_decl_explicit (function), a, b, c);
}

void
emit_memset (struct emitter *code, tree to, int byte, tree bytes)
{
  /* An assignment leaves a variable free to be scalarized; a call would
     not.  */
  if (byte == 0 && TREE_CODE (to) == ADDR_EXPR && tree_fits_shwi_p (bytes)
      && !integer_zerop (bytes))
    {
      tree type = build_array_type_nelts (unsigned_char_type_node,
                                          tree_to_shwi (bytes));
      emit_assign (code, memory_at (type, to, 0),
                   build_constructor (type, NULL));
      return;
    }
  emit_built_in (code, BUILT_IN_MEMSET, to,
                 build_int_cst (integer_type_node, byte), bytes);
}

void
emit_memmove (struct emitter *code, tree to, tree from, tree bytes)
{
  /* An empty slice has a null pointer, which GCC would take to be non-null
     once it had been passed to memmove.  */
  struct emitter copy
      = emit_if (code, NE_EXPR, bytes, size_zero_node, ALMOST_ALWAYS);
  emit_built_in (&copy, BUILT_IN_MEMMOVE, to, from, bytes);
}
