/* The hooks for D and druntime.  */

#include "runtime/runtimes.h"

#include "ir/notes.h"
#include "runtime/chunk-sources.h"
#include "runtime/construct.h"
#include "runtime/d/characters.h"
#include "runtime/d/concatenation.h"
#include "runtime/d/decoding.h"
#include "runtime/d/direct.h"
#include "runtime/d/empty-slices.h"
#include "runtime/d/expose.h"
#include "runtime/d/growth.h"
#include "runtime/d/images.h"
#include "runtime/d/language.h"
#include "runtime/d/matrix.h"
#include "runtime/d/methods.h"
#include "runtime/d/requests.h"
#include "runtime/d/table-keys.h"
#include "runtime/d/table-literals.h"
#include "runtime/d/template-hooks.h"
#include "runtime/d/templates.h"
#include "runtime/d/types.h"
#include "runtime/environment.h"
#include "runtime/helpers.h"

static const struct runtime *druntime;

/* Whether the unit is D's or, at link time, any unit is.  */

static bool
is_d_program (void)
{
  if (!in_lto_p)
    return is_compiling_d ();
  for (unsigned i = 0; i < vec_safe_length (all_translation_units); i++)
    if (const char *language
        = TRANSLATION_UNIT_LANGUAGE ((*all_translation_units)[i]))
      if (strcmp (language, D_LANGUAGE) == 0)
        return true;
  return false;
}

static unsigned
rules (void)
{
  return is_d_program ()
             ? 1 << RULE_ROOTS_IN_MEMORY | 1 << RULE_SHARED_RESULT_SLOTS
                   | 1 << RULE_COLLECTED_EXCEPTIONS | 1 << RULE_DEFINED_PADDING
             : 0;
}

/* D declares the C library's functions in modules, not in system headers.  */

static bool
is_in_scope (enum scope scope)
{
  return (scope == SCOPE_D || scope == SCOPE_SYSTEM) && is_d_program ();
}

static const char *
collected_allocator (void)
{
  return is_compiling_d () ? "_d_allocmemory" : NULL;
}

/* It is a ModuleInfo that makes a program or library known to druntime.  */

static void
prepare (void)
{
  if (is_idle () || !is_compiling_d ())
    return;
  if (!is_turned_off (OPT_fmoduleinfo) && !is_turned_off (OPT_fdruntime))
    set_note (current_function_decl, NOTE_REGISTERED);
  allow_empty_slices ();
  note_hook_shape ();
}

static void
guide_inlining (void)
{
  allow_inlining ();
  hold_template_hook ();
}

/* Each step finds what the one before has left.  */

static void
expose (void)
{
  if (can_call_druntime ())
    for (auto step :
         { share_table_literals, copy_new_keys, expose_character_appends,
           expose_decoding_loops, lower_template_hooks, call_likely_methods })
      if (step ())
        {
          finish_rewriting ();
          note_more_inlining ();
        }
  expose_new_objects ();
}

static bool
scans_static_data (const struct model *model)
{
  return model->built_in && model->scope == SCOPE_D
         && has_note (current_function_decl, NOTE_REGISTERED);
}

static struct verdict
describe (struct request *request)
{
  if (!is_typed (request))
    return describe_attribute_bits (request);
  request->runtime = druntime;
  return describe_typed (request);
}

static void
emit_init (struct detour *detour, const struct request *request, tree block,
           struct extent extent)
{
  if (request->count)
    emit_elements (&detour->code, request, block, extent.bytes);
  else
    emit_concatenation (detour, request, block);
}

static bool
is_main (tree function)
{
  return strcmp (linker_name (function), "_Dmain") == 0;
}

static bool
allocates_unseen (const char *name)
{
  for (const char *start :
       { "_d_assocarrayliteralTX", "_aaGetY", "_aaGetX", "_aaKeys",
         "_aaValues", "_aaRehash", "_d_arrayappendcd", "_d_arrayappendwd",
         "_d_newitemU", "_d_newarrayiU" })
    if (startswith (name, start))
      return true;
  return false;
}

static bool
is_finalizer (tree function)
{
  const char *name = TREE_PUBLIC (function) ? linker_name (function) : "";
  return startswith (name, "rt_finalize")
         || (startswith (name, "_d_call") && strstr (name, "finalizer"));
}

/* Chunks.  They have no attribute that would let druntime append in one.  */

#define STATISTICS "gc_profileStats"

/* More than that function returns.  The first is the count of collections.  */
#define STATISTICS_WORDS 16

static bool
is_of_druntime (const struct request *request)
{
  return scans_static_data (request->model);
}

static tree
statistics_type (void)
{
  tree record = make_node (RECORD_TYPE);
  tree words
      = build_decl (BUILTINS_LOCATION, FIELD_DECL, NULL_TREE,
                    build_array_type_nelts (size_type_node, STATISTICS_WORDS));
  finish_builtin_struct (record, STORAGE_PREFIX "statistics", words,
                         NULL_TREE);
  return build_function_type_list (record, NULL_TREE);
}

static tree
emit_chunk (struct emitter *code, tree bytes, bool is_scanned, tree *,
            basic_block refused)
{
  emit_linked (code, STATISTICS, statistics_type (), refused);
  tree allocator = emit_linked (
      code, is_scanned ? "gc_calloc" : "gc_malloc",
      build_function_type_list (ptr_type_node, size_type_node,
                                unsigned_type_node, ptr_type_node, NULL_TREE),
      refused);
  TREE_NOTHROW (allocator) = false;
  return emit_call (code, allocator, bytes,
                    size_int (is_scanned ? 0 : BIT_NO_SCAN),
                    null_pointer_node);
}

static tree
emit_collections (struct emitter *code)
{
  tree type = statistics_type (),
       statistics = create_tmp_var (TREE_TYPE (type));
  gcall *call = gimple_build_call (weak_reference (STATISTICS, type), 0);
  gimple_call_set_lhs (call, statistics);
  emit (code, call);
  return emit_read (code, part_of (sizetype, statistics, 0));
}

static const struct chunk_source chunks
    = { "d", is_of_druntime, emit_chunk, emit_collections, false, false };

void
set_up_druntime (struct runtime *runtime)
{
  runtime->chunks = &chunks;
  druntime = runtime;
  if (is_compiling_d ())
    watch_for_weak_functions ();
  runtime->rules = rules;
  runtime->is_in_scope = is_in_scope;
  runtime->collected_allocator = collected_allocator;
  runtime->prepare = prepare;
  runtime->guide_inlining = guide_inlining;
  runtime->before_inlining = bound_inlining;
  runtime->expose = expose;
  runtime->finish = call_collector_directly;
  runtime->describe = describe;
  runtime->add_facts = list_typed_contents;
  runtime->emit_count = emit_total_length;
  runtime->emit_init = emit_init;
  runtime->construct_rows = construct_matrix;
  runtime->grow = grow_array;
  runtime->scans_static_data = scans_static_data;
  runtime->has_one_definition = is_d_template_instance;
  runtime->is_entry_point = is_main;
  runtime->allocates_unseen = allocates_unseen;
  runtime->runs_destructor = is_finalizer;
  runtime->is_type_table = is_d_table;
  runtime->constant_from = d_table_constant_from;
  runtime->share_table = share_d_class;
  runtime->casts_in_place = is_d_class;
  runtime->is_plain_type = is_plain_d_type;
}
