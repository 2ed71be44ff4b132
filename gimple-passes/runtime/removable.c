/* Removable calls.  C's are those that GCC knows as built in.  C++ names
   new-expressions, which GCC flags, and std::allocator, which is only known by
   the function that has the call.  So those are marked before any inlining, on
   the type of the call, where the mark survives and means nothing to GCC.  */

#include "runtime/removable.h"

#include "runtime/environment.h"
#include "report/remarks.h"

/* The space keeps users from writing it.  Its value is the alignment that the
   call promises, if that is more than usual.  */
#define REMOVABLE_ATTRIBUTE "memopt removable"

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
         && !optimize_size
         && (startswith (linker_name (function), "_ZNSt14_Function_baseD")
             || startswith (linker_name (function), "_ZNSt8functionI"));
}

void
inline_function_destructor (void)
{
  tree function = current_function_decl;
  if (are_built_ins_off () || !flag_allocation_dce
      || !is_function_destructor (function))
    return;
  const struct subject subject
      = { NULL, user_name (function), NULL, DECL_SOURCE_LOCATION (function),
          -1,   "destructor" };
  if (refusal_by_settings (&subject, TRANSFORM_MANUAL))
    return;
  remark_done (&subject, TRANSFORM_MANUAL, "is always inlined");
  DECL_DISREGARD_INLINE_LIMITS (function) = true;
}

static tree
removable_mark (tree type)
{
  unsigned align = promised_new_alignment ();
  return tree_cons (get_identifier (REMOVABLE_ATTRIBUTE),
                    align ? build_tree_list (NULL_TREE, size_int (align))
                          : NULL_TREE,
                    TYPE_ATTRIBUTES (type));
}

void
mark_removable_calls (void)
{
  if (are_built_ins_off () || !flag_allocation_dce)
    return;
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
      gimple_call_set_fntype (
          call, build_type_attribute_variant (type, removable_mark (type)));
    }
}

static tree
mark_of (const gcall *call)
{
  return lookup_attribute (REMOVABLE_ATTRIBUTE,
                           TYPE_ATTRIBUTES (gimple_call_fntype (call)));
}

unsigned
alignment_of_new (const gcall *call)
{
  tree mark = mark_of (call);
  return mark && TREE_VALUE (mark)
             ? tree_to_uhwi (TREE_VALUE (TREE_VALUE (mark)))
             : 0;
}

enum reason
reason_to_keep_call (const gcall *call)
{
  if (settings.disabled[TRANSFORM_MANUAL])
    return REASON_MANUAL_DISABLED;
  if (program_has (TRAIT_OWN_ALLOCATOR))
    return REASON_OWN_ALLOCATOR;
  bool removable
      = gimple_call_builtin_p (call, BUILT_IN_NORMAL) || mark_of (call);
  return removable && flag_allocation_dce ? REASON_NONE : REASON_NOT_REMOVABLE;
}
