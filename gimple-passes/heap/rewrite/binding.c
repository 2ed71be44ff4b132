/* A call is bound locally by way of an alias of our copy of the callee.  An
   alias costs no code, where a second copy would.  The function does have to
   leave its COMDAT group, or the linker could discard it from under the alias;
   it stays weak, so that other units' copies still do not clash.  */

#include "heap/rewrite/storage.h"

#include "varasm.h"

void
leave_comdat_group (symtab_node *node)
{
  if (!node->get_comdat_group ())
    return;
  while (node)
    {
      symtab_node *next = node->same_comdat_group;
      node->remove_from_same_comdat_group ();
      node->set_comdat_group (NULL_TREE);
      if (cgraph_node *function = dyn_cast<cgraph_node *> (node))
        function->calls_comdat_local = false;
      DECL_COMDAT (node->decl) = false;
      DECL_WEAK (node->decl) = TREE_PUBLIC (node->decl);
      if (node->implicit_section && !node->alias)
        node->set_section (NULL);
      /* With a section of its own, the linker can still drop it if it is
         unused.  */
      if (is_a<cgraph_node *> (node) && !node->alias)
        resolve_unique_section (node->decl, 0, true);
      node = next;
    }
}

cgraph_node *
local_name_for (cgraph_node *node)
{
  leave_comdat_group (node);
  return as_a<cgraph_node *> (node->noninterposable_alias ());
}

/* Return POINTER, or the address of REPLACEMENT if it is that of ORIGINAL.  */

static tree
emit_substitute (struct emitter *code, tree pointer, tree original,
                 tree replacement, bool certain)
{
  tree chosen = new_register (TREE_TYPE (pointer), "callee");
  cgraph_node::get (replacement)->ultimate_alias_target ()->local = false;
  emit_assign (code, chosen, pointer);
  struct emitter match
      = certain ? *code
                : emit_if (code, EQ_EXPR, pointer,
                           build_fold_addr_expr (original), USUALLY);
  emit_assign (&match, chosen, build_fold_addr_expr (replacement));
  return emit_read (code, chosen);
}

/* Retarget the callback that CALL passes as its argument at INDEX.  */

static void
retarget_callback (gcall *call, int index, tree original, tree replacement)
{
  struct emitter code = emitter_before (call);
  tree callback = gimple_call_arg (call, index);
  if (is_aggregate (callback))
    {
      tree delegate
          = create_tmp_var (TYPE_MAIN_VARIANT (TREE_TYPE (callback)));
      tree field = part_of (ptr_type_node, delegate, WORD_BYTES);
      emit_assign (&code, delegate, callback);
      tree pointer = emit_read (&code, field);
      emit_assign (
          &code, field,
          emit_substitute (&code, pointer, original, replacement, false));
      callback = delegate;
    }
  else
    callback = emit_substitute (&code, callback, original, replacement, false);
  gimple_call_set_arg (call, index, callback);
}

static bool
is_same_function (tree a, tree b)
{
  cgraph_node *first = cgraph_node::get (a), *second = cgraph_node::get (b);
  return a == b
         || (first && second
             && first->ultimate_alias_target ()
                    == second->ultimate_alias_target ());
}

void
retarget_call (gcall *call, tree original, tree replacement, bool certain)
{
  if (const struct model *model = model_of_call (call))
    {
      FOR_EACH_IN (effect, model->effects)
        if (effect->kind == EFFECT_CALLS)
          retarget_callback (call, effect->operands[0].parameter, original,
                             replacement);
    }
  else if (!gimple_call_fndecl (call))
    {
      tree pointer = called_pointer (call);
      struct emitter code = emitter_before (call);
      gimple_call_set_fn (call, emit_substitute (&code, pointer, original,
                                                 replacement, certain));
    }
  else if (certain || is_same_function (gimple_call_fndecl (call), original))
    gimple_call_set_fndecl (call, replacement);
  update_stmt (call);
}
