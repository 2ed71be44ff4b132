/* Removable calls.  C's are those that GCC knows as built in.  C++ names
   new-expressions, which GCC flags, and std::allocator, which is only known by
   the function that has the call.  So those are marked before any inlining, on
   the type of the call, where the mark survives and means nothing to GCC.  */

#include "runtime/removable.h"

#include "runtime/registry.h"
#include "support/settings.h"

#include "opts.h"
#include "toplev.h"

/* The spaces keep users from writing these.  */
#define REMOVABLE_ATTRIBUTE "memopt removable"
#define REPLACED_ATTRIBUTE "memopt replaced"

/* The front end's own flag is out of a plugin's reach.  */

static bool
are_built_ins_off (void)
{
  bool off = false;
  for (unsigned i = 0; i < save_decoded_options_count; i++)
    {
      const cl_decoded_option *option = &save_decoded_options[i];
      if (option->opt_index == OPT_fbuiltin
          || option->opt_index == OPT_fhosted)
        off = !option->value;
      else if (option->opt_index == OPT_ffreestanding)
        off = option->value;
    }
  return off;
}

/* Whether FUNCTION is allocate or deallocate of libstdc++'s default
   allocator.  */

static bool
is_standard_allocator (tree function)
{
  if (!DECL_NAME (function) || !DECL_IN_SYSTEM_HEADER (function)
      || !(id_equal (DECL_NAME (function), "allocate")
           || id_equal (DECL_NAME (function), "deallocate")))
    return false;
  const char *name = linker_name (function);
  return startswith (name, "_ZNSt15__new_allocatorI")
         || startswith (name, "_ZN9__gnu_cxx13new_allocatorI")
         || startswith (name, "_ZNSaI");
}

/* std::function frees its target through a pointer, which can only be followed
   where it was set.  So its two-line destructors are inlined on the paths of
   exceptions, too.  */

static bool
is_function_destructor (tree function)
{
  return DECL_CXX_DESTRUCTOR_P (function) && DECL_IN_SYSTEM_HEADER (function)
         && is_optimized (function) && !optimize_size
         && !settings.disabled[TRANSFORM_MANUAL]
         && (startswith (linker_name (function), "_ZNSt14_Function_baseD")
             || startswith (linker_name (function), "_ZNSt8functionI"));
}

void
mark_removable_calls (void)
{
  static const bool off = are_built_ins_off ();
  if (off || !flag_allocation_dce)
    return;
  if (is_function_destructor (current_function_decl))
    DECL_DISREGARD_INLINE_LIMITS (current_function_decl) = true;
  FOR_EACH_STATEMENT (i, cfun)
    {
      gcall *call = dyn_cast<gcall *> (gsi_stmt (i));
      tree callee = call ? gimple_call_fndecl (call) : NULL_TREE;
      if (!callee
          || !(DECL_IS_OPERATOR_NEW_P (callee)
               || DECL_IS_OPERATOR_DELETE_P (callee))
          || !(gimple_call_from_new_or_delete (call)
               || is_standard_allocator (current_function_decl)))
        continue;
      tree type = gimple_call_fntype (call);
      tree mark = tree_cons (get_identifier (REMOVABLE_ATTRIBUTE), NULL_TREE,
                             TYPE_ATTRIBUTES (type));
      gimple_call_set_fntype (call, build_type_attribute_variant (type, mark));
    }
}

static bool
find_own_allocator (void)
{
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (!DECL_EXTERNAL (node->decl) && is_manual_function (node->decl))
      return true;
  return false;
}

/* They all come down to malloc, so one of its own rules them all out.  */

static bool
has_own_allocator (void)
{
  static const bool has = find_own_allocator ();
  return has;
}

void
share_own_allocator (void)
{
  cgraph_node *node;
  if (!has_own_allocator ())
    return;
  FOR_EACH_FUNCTION (node)
    if (is_manual_function (node->decl))
      add_attribute (node->decl, REPLACED_ATTRIBUTE, NULL_TREE);
}

enum reason
reason_to_keep_call (const gcall *call)
{
  if (settings.disabled[TRANSFORM_MANUAL])
    return REASON_MANUAL_DISABLED;
  if (has_own_allocator ()
      || has_attribute (gimple_call_fndecl (call), REPLACED_ATTRIBUTE))
    return REASON_OWN_ALLOCATOR;
  bool removable
      = gimple_call_builtin_p (call, BUILT_IN_NORMAL)
        || lookup_attribute (REMOVABLE_ATTRIBUTE,
                             TYPE_ATTRIBUTES (gimple_call_fntype (call)));
  return removable && flag_allocation_dce ? REASON_NONE : REASON_NOT_REMOVABLE;
}
