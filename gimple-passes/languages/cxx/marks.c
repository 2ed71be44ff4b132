/* Marking what is only known of C++ code before it is inlined.

       p = operator new (8);      // In a new-expression, or in std::allocator.

   The language lets the calls of new-expressions be left out, which GCC flags,
   and those of std::allocator, which are only known by the function that has
   the call.  So both are marked on the type of the call, where the mark
   survives and means nothing to GCC.  None of the marks changes what the code
   does.  */

#include "languages/languages.h"

#include "options.h"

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

static void
mark_removable_calls (void)
{
  if (are_built_ins_off () || !flag_allocation_dce)
    return;
  FOR_EACH_CALL (call, cfun)
    if (tree callee = gimple_call_fndecl (call))
      if ((DECL_IS_OPERATOR_NEW_P (callee)
           || DECL_IS_OPERATOR_DELETE_P (callee))
          && (gimple_call_from_new_or_delete (call)
              || is_standard_allocator (current_function_decl)))
        gimple_call_set_fntype (
            call, type_with_note (gimple_call_fntype (call), NOTE_REMOVABLE,
                                  number_list (promised_new_alignment ())));
}

/* std::any has one function for all that it does with a value, freeing it
   included.  This member only asks it for the type.  */

static void
mark_queries (void)
{
  if (!DECL_IN_SYSTEM_HEADER (current_function_decl)
      || strcmp (linker_name (current_function_decl), "_ZNKSt3any4typeEv")
             != 0)
    return;
  FOR_EACH_CALL (call, cfun)
    if (!gimple_call_internal_p (call) && !gimple_call_fndecl (call))
      gimple_call_set_fntype (call, type_with_note (gimple_call_fntype (call),
                                                    NOTE_QUERY, NULL_TREE));
}

static tree
wrapped (tree bucket)
{
  tree record = make_node (RECORD_TYPE), type = TREE_TYPE (bucket);
  tree field = build_decl (BUILTINS_LOCATION, FIELD_DECL,
                           get_identifier (WRAPPED_BUCKET), type);
  finish_builtin_struct (record, WRAPPED_BUCKET, field, NULL_TREE);
  return build3 (COMPONENT_REF, type,
                 build1 (VIEW_CONVERT_EXPR, record, bucket), field, NULL_TREE);
}

static void
mark_single_buckets (void)
{
  if (!DECL_IN_SYSTEM_HEADER (current_function_decl)
      || !is_optimized (current_function_decl))
    return;
  const struct subject subject = general_subject ("class", "std::_Hashtable");
  FOR_EACH_STATEMENT (i, cfun)
    if (tree address = gimple_assign_single_p (gsi_stmt (i))
                           ? gimple_assign_rhs1 (gsi_stmt (i))
                           : NULL_TREE)
      if (TREE_CODE (address) == ADDR_EXPR
          && is_library_member (TREE_OPERAND (address, 0), SINGLE_BUCKET)
          && !is_gimple_min_invariant (address)
          && allows (ask_gate (&subject, TRANSFORM_MANUAL)))
        TREE_OPERAND (address, 0) = wrapped (TREE_OPERAND (address, 0));
}

void
prepare_cxx_function (void)
{
  mark_queries ();
  mark_removable_calls ();
  mark_single_buckets ();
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
  if (are_built_ins_off () || !flag_allocation_dce
      || !is_function_destructor (current_function_decl))
    return;
  const struct subject subject = function_subject ("destructor");
  if (!allows (ask_gate (&subject, TRANSFORM_MANUAL)))
    return;
  DECL_DISREGARD_INLINE_LIMITS (current_function_decl) = true;
  remark_done (&subject, TRANSFORM_MANUAL, "is always inlined");
}
