/* The hooks for C++ and libstdc++.

   The language lets the calls of new-expressions be left out, which GCC flags,
   and those of std::allocator, which are only known by the function that has
   the call.  So both are marked before any inlining, on the type of the call,
   where the mark survives and means nothing to GCC.  */

#include "models/runtimes.h"

#include "ir/notes.h"
#include "safety/gate.h"
#include "heap/chunks/sources.h"
#include "ir/environment.h"
#include "models/inner-buffers.h"
#include "models/request.h"
#include "languages/cxx/std-string.h"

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

/* That function's argument is a union of what its operations take and give. */

static int
side_of_any_argument (tree reference)
{
  tree field = TREE_CODE (reference) == COMPONENT_REF
                   ? TREE_OPERAND (reference, 1)
                   : NULL_TREE;
  if (!field || !DECL_NAME (field)
      || TREE_CODE (DECL_CONTEXT (field)) != UNION_TYPE
      || !startswith (linker_name (current_function_decl),
                      "_ZNSt3any17_Manager_"))
    return 0;
  return id_equal (DECL_NAME (field), "_M_any") ? 1
         : id_equal (DECL_NAME (field), "_M_obj")
                 || id_equal (DECL_NAME (field), "_M_typeinfo")
             ? 2
             : 0;
}

static void
prepare (void)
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

static void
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

static struct verdict
describe (struct request *request)
{
  HOST_WIDE_INT promised
      = note_number (gimple_call_fntype (request->call), NOTE_REMOVABLE);
  return promised ? raise_alignment (request, size_int (promised))
                  : allowed ();
}

/* These build or lengthen a string, or take one from a stream.  */

static bool
allocates_unseen (const char *name)
{
  for (const char *part :
       { "9_M_create", "9_M_append", "9_M_assign", "9_M_mutate",
         "10_M_replace", "12_M_construct", "7reserve", "7getline", "3strEv" })
    if (startswith (name, "_Z") && strstr (name, part)
        && (strstr (name, "basic_string") || strstr (name, "stringstream")))
      return true;
  return strcmp (name, "__cxa_allocate_exception") == 0;
}

static bool
is_table (tree variable)
{
  return DECL_VIRTUAL_P (variable)
         || (DECL_ARTIFICIAL (variable)
             && startswith (linker_name (variable), "_ZT"));
}

/* Chunks.  A program may replace each form of new apart from the others, so
   only the blocks of the plain one have any.  */

static const char *
plain_new (void)
{
  return TYPE_MAIN_VARIANT (size_type_node) == unsigned_type_node ? "_Znwj"
                                                                  : "_Znwm";
}

static bool
is_of_new (const struct request *request)
{
  return strcmp (request->model->name, plain_new ()) == 0;
}

static tree
emit_new (struct emitter *code, tree bytes, bool, basic_block)
{
  tree allocator = external_function (plain_new (), allocator_type ());
  TREE_NOTHROW (allocator) = false;
  return emit_call (code, allocator, bytes);
}

/* A program with no library may have only the delete that it calls.  */

static void
emit_delete (struct emitter *code, tree memory, tree bytes)
{
  const char *sized = strchr (plain_new (), 'j') ? "_ZdlPvj" : "_ZdlPvm";
  if (!symtab_node::get_for_asmname (get_identifier (sized)))
    emit_call (code, external_function ("_ZdlPv", deallocator_type ()),
               memory);
  else
    emit_call (code,
               external_function (sized, build_function_type_list (
                                             void_type_node, ptr_type_node,
                                             size_type_node, NULL_TREE)),
               memory, bytes);
}

static const struct chunk_source chunks
    = { "new", is_of_new, emit_new, true, emit_delete, NULL, NULL, NULL };

void
set_up_libstdcxx (struct runtime *runtime)
{
  add_chunk_source (&chunks);
  runtime->parsed = ask_for_string_bodies;
  runtime->prepare = prepare;
  runtime->union_side = side_of_any_argument;
  runtime->before_inlining = make_string_bodies_private;
  runtime->closed_span = span_of_inner_buffer;
  runtime->expose = inline_function_destructor;
  runtime->describe = describe;
  runtime->is_type_table = is_table;
  runtime->allocates_unseen = allocates_unseen;
}
