/* Inlining templates.

   gdc emits each instance as a weak symbol, in every unit that uses it.  GCC
   takes a weak function to be replaceable, so it inlines none of Phobos and
   draws no conclusion from its bodies.  But all copies of an instance come
   from one source, as those of a C++ inline function do, and saying so is all
   that it takes.  The symbol stays weak and is still emitted, so every link
   that worked still does.

   A function that the user has marked weak stays replaceable.  One that may
   be re-entered takes in no large frame (inlined-frames.c).
 */

#include "languages/d/d-passes.h"

#include "varasm.h"

static void (*insert_target_attributes) (tree, tree *);

/* Every instance has the attribute, and may be offered its own again.  Only
   the user's comes in another list.  */

static void
insert_attributes (tree node, tree *attributes)
{
  if (TREE_CODE (node) == FUNCTION_DECL
      && *attributes != DECL_ATTRIBUTES (node)
      && lookup_attribute ("weak", *attributes))
    set_note (node, NOTE_MARKED_WEAK);
  insert_target_attributes (node, attributes);
}

void
watch_for_weak_functions (void)
{
  insert_target_attributes = targetm.insert_attributes;
  targetm.insert_attributes = insert_attributes;
}

tree
instance_called_by (const gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  cgraph_node *node = callee ? cgraph_node::get (callee) : NULL;
  node = node ? node->ultimate_alias_target () : NULL;
  return node ? node->decl : callee;
}

bool
is_runtime_template (tree function, const char *name)
{
  return function && DECL_NAME (function)
         && id_equal (DECL_NAME (function), name)
         && is_d_template_instance (function)
         && (startswith (linker_name (function), "_D4core")
             || startswith (linker_name (function), "_D6object"));
}

/* These only pass their work on, and would hide it.  */

static bool
is_wrapper (tree function)
{
  for (const char *name :
       { "_d_newitemT", "_d_newarrayUPureNothrow", "get", "reserve" })
    if (is_runtime_template (function, name))
      return true;
  return false;
}

void
allow_inlining (void)
{
  tree function = current_function_decl;
  if (!is_d_template_instance (function) || DECL_DECLARED_INLINE_P (function)
      || !DECL_WEAK (function) || has_note (function, NOTE_UNIQUE))
    return;
  const struct subject subject = function_subject ("template");
  if (!allows (ask_gate (&subject, TRANSFORM_INLINE)))
    return;
  DECL_DECLARED_INLINE_P (function) = DECL_NO_INLINE_WARNING_P (function)
      = true;
  /* GCC would call it by a local alias, which is left dangling if the linker
     prefers a copy that is not in the link-time build.  */
  if (flag_generate_lto && !cgraph_node::get (function)->get_comdat_group ())
    make_decl_one_only (function, DECL_ASSEMBLER_NAME (function));
  set_note (function, NOTE_MADE_INLINE);
  if (is_wrapper (function) && !optimize_size && !DECL_UNINLINABLE (function))
    DECL_DISREGARD_INLINE_LIMITS (function) = true;
  if (!is_in_library (DECL_SOURCE_LOCATION (function)))
    remark_done (&subject, TRANSFORM_INLINE, "may be inlined");
}
