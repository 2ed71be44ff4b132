/* The hooks for D and druntime.  */

#include "models/runtimes.h"

#include "ir/notes.h"
#include "heap/rewrite/construct.h"
#include "languages/d/characters.h"
#include "heap/chunks/d-source.h"
#include "heap/rewrite/d-concatenation.h"
#include "languages/d/decoding.h"
#include "languages/d/direct.h"
#include "languages/d/empty-slices.h"
#include "languages/d/expose.h"
#include "models/d/failures.h"
#include "heap/rewrite/d-growth.h"
#include "heap/rewrite/d-images.h"
#include "models/d/language.h"
#include "heap/rewrite/d-matrix.h"
#include "languages/d/methods.h"
#include "models/d/typed-requests.h"
#include "languages/d/table-keys.h"
#include "languages/d/table-literals.h"
#include "languages/d/template-hooks.h"
#include "languages/d/templates.h"
#include "models/d/types.h"
#include "ir/environment.h"
#include "models/traits.h"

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

/* D declares the C library's functions in modules, not in system headers.  The
   allocators of a runtime that is not known still get a verdict.  */

static bool
is_in_scope (const struct model *model)
{
  return is_d_program () && model->scope == SCOPE_D
         && (model->allocator.kind != ALLOCATOR_NONE || is_druntime_known ());
}

static unsigned
traits_shown_by (const cgraph_node *node)
{
  return has_note (node->decl, NOTE_OWN_DRUNTIME) << TRAIT_OWN_DRUNTIME;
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
  if (!is_druntime_known ())
    set_note (current_function_decl, NOTE_OWN_DRUNTIME);
  else if (!is_turned_off (OPT_fmoduleinfo) && !is_turned_off (OPT_fdruntime))
    set_note (current_function_decl, NOTE_REGISTERED);
  /* Otherwise "expose" does that, once sanitizers and profiles have the code.
   */
  if (flag_analyzer)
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
  if (is_compiling_d ())
    allow_empty_slices ();
  if (can_call_druntime ())
    for (auto step :
         { share_table_literals, copy_new_keys, expose_character_appends,
           expose_decoding_loops, lower_template_hooks, call_likely_methods })
      if (step ())
        finish_rewriting ();
  expose_new_objects ();
}

static struct verdict
describe (struct request *request)
{
  if (request->model->scope == SCOPE_D && !is_druntime_known ())
    return refused (REASON_UNKNOWN_RUNTIME);
  if (request->model->scope == SCOPE_D && catches_failure_of (request->call))
    return refused (REASON_CAUGHT);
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

/* These make an exception, throw one or catch one.  */

static bool
is_about_exceptions (tree function)
{
  if (DECL_EXTERNAL (function) && is_d_program () && is_druntime_known ())
    for (const char *start :
         { "_d_throw", "_d_assert", "__gdc_begin_catch",
           "_D6object5Error6__ctor", "_D6object9Exception6__ctor",
           "_D6object9Throwable6__ctor" })
      if (startswith (linker_name (function), start))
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

void
set_up_druntime (struct runtime *runtime)
{
  add_chunk_source (&d_chunks);
  druntime = runtime;
  if (is_compiling_d ())
    watch_for_weak_functions ();
  runtime->rules = rules;
  runtime->is_in_scope = is_in_scope;
  runtime->traits_shown_by = traits_shown_by;
  runtime->collected_allocator = collected_allocator;
  runtime->prepare = prepare;
  runtime->guide_inlining = guide_inlining;
  runtime->expose = expose;
  runtime->finish = call_collector_directly;
  runtime->describe = describe;
  runtime->add_facts = list_typed_contents;
  runtime->emit_count = emit_total_length;
  runtime->emit_init = emit_init;
  runtime->construct_rows = construct_matrix;
  runtime->grow = grow_array;
  runtime->has_one_definition = is_d_template_instance;
  runtime->is_entry_point = is_main;
  runtime->allocates_unseen = allocates_unseen;
  runtime->allocates_few = is_about_exceptions;
  runtime->runs_destructor = is_finalizer;
  runtime->is_type_table = is_d_table;
  runtime->constant_from = d_table_constant_from;
  runtime->share_table = share_d_class;
  runtime->casts_in_place = is_d_class;
  runtime->is_plain_type = is_plain_d_type;
}
