/* Calling an allocator whose address was looked up by name.

     allocate = dlsym (RTLD_DEFAULT, "GC_malloc");
     ...                                      if (allocate == GC_malloc)
     p = allocate (n);                  =>      p = GC_malloc (n);
                                              else
                                                p = allocate (n);

   Either path does what the original did, so the name is only a hint.  The new
   reference is weak, and the test fails unless the collector is linked in.  So
   a name that is looked up in a library of the program's own opening is left
   alone.  */

#include "languages/languages.h"
#include "heap/chunks/chunks.h"

static const char *const loaded_names[] = { "GC_malloc", "GC_malloc_atomic" };

/* The call that VALUE is the result of, but for a conversion; or null.  */

static const gcall *
call_behind (tree value)
{
  gimple *definition
      = TREE_CODE (value) == SSA_NAME ? SSA_NAME_DEF_STMT (value) : NULL;
  return definition && gimple_assign_cast_p (definition)
             ? call_behind (gimple_assign_rhs1 (definition))
             : safe_dyn_cast<gcall *> (definition);
}

static void
note_if_loaded (tree variable, const gcall *call)
{
  tree callee = call ? gimple_call_fndecl (call) : NULL_TREE;
  if (!callee || !DECL_NAME (callee) || !id_equal (DECL_NAME (callee), "dlsym")
      || gimple_call_num_args (call) != 2
      || !CONSTANT_CLASS_P (gimple_call_arg (call, 0)))
    return;
  const char *name = c_getstr (gimple_call_arg (call, 1));
  for (int i = 0; name && i < COUNT_OF (loaded_names); i++)
    if (strcmp (name, loaded_names[i]) == 0)
      set_note (variable, NOTE_LOADED, number_list (i));
}

void
note_loaded_allocators (void)
{
  FOR_EACH_STATEMENT (i, cfun)
    {
      tree variable = gimple_assign_single_p (gsi_stmt (i))
                          ? gimple_assign_lhs (gsi_stmt (i))
                          : NULL_TREE;
      if (variable && VAR_P (variable) && is_global_var (variable)
          && FUNCTION_POINTER_TYPE_P (TREE_TYPE (variable)))
        note_if_loaded (variable,
                        call_behind (gimple_assign_rhs1 (gsi_stmt (i))));
    }
}

/* Return a weak declaration of NAME; or null if the unit has its own, which
 * need not be linked.  */

static tree
linked_allocator (const char *name)
{
  if (symtab_node *known
      = symtab_node::get_for_asmname (get_identifier (name)))
    return has_note (known->decl, NOTE_LOADED) && is_a<cgraph_node *> (known)
               ? known->decl
               : NULL_TREE;
  tree function = external_function (name, allocator_type ());
  DECL_WEAK (function) = true;
  add_attribute (function, "weak", NULL_TREE);
  set_note (function, NOTE_LOADED);
  TREE_NOTHROW (function) = false;
  cgraph_node::get_create (function);
  return function;
}

static bool
call_loaded_allocator (gcall *call)
{
  const gimple *load = load_of_target (call);
  tree variable = load ? gimple_assign_rhs1 (load) : NULL_TREE;
  if (!variable || !VAR_P (variable) || !has_note (variable, NOTE_LOADED)
      || has_note (gimple_call_fntype (call), NOTE_LOADED)
      || !has_allocator_type (call) || has_abnormal_flow () || optimize_size
      || gimple_call_must_tail_p (call))
    return false;
  const struct subject subject = call_subject (call);
  tree allocator = passes_gate (&subject, TRANSFORM_HOOK) ? linked_allocator (
                       loaded_names[note_number (variable, NOTE_LOADED)])
                                                          : NULL_TREE;
  if (!allocator || !is_allocator (allocator))
    return false;
  struct detour detour = detour_around (call);
  emit_jump_if (&detour.code, NE_EXPR, gimple_call_fn (call),
                build_fold_addr_expr (allocator), detour.fallback, RARELY);
  tree block = emit_call_like (&detour.code, call, allocator,
                               gimple_call_arg (call, 0));
  if (detour.result)
    emit_assign (&detour.code, detour.result, block);
  gimple_call_set_fntype (call, type_with_note (gimple_call_fntype (call),
                                                NOTE_LOADED, NULL_TREE));
  remark_done (&subject, TRANSFORM_HOOK,
               "goes straight to the allocator, if that is its target");
  return true;
}

void
call_loaded_allocators (void)
{
  if (SUPPORTS_WEAK && may_call_library ()
      && rewrite_calls (call_loaded_allocator))
    finish_rewriting ();
}
