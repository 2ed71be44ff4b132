/* GCC's late warnings are about the code as it is after optimization.  Given

       char *name = strdup (text);
       snprintf (path, 256, "/tmp/%s", name);

   GCC knows nothing of the length of NAME.  Once that is in a region of 1024
   bytes, it warns that the output may be truncated.  A new branch or a new
   constant can upset -Wmaybe-uninitialized or -Warray-bounds at any distance,
   so no list of statements would be complete, and the whole function is
   silenced.

   So are the callers of a function that no longer calls anything unseen, since
   GCC then knows what survives the call.  If that is before the
   interprocedural passes, so is all that those callers pass it on to.

   That lasts from its first rewrite up to its expansion to RTL.  So it spares
   the front end's warnings, the early ones of the middle end, and those about
   the size of the frame.  */

#include "ir/notes.h"
#include "support/settings.h"
#include "ir/warnings.h"

#include "diagnostic.h"
#include "plugin.h"

/* By the uid of the declaration, the functions that have lost all their calls
   of unseen code.  */
static hash_set<int_hash<unsigned, 0, UINT_MAX>> transparent;

/* Whether a call through a pointer may yet turn out to be of one of those.  */
static bool is_transparent_address_taken;

/* A rewrite may make all callers pure, or change what is inlined anywhere.  */

static void
silence_advice (void)
{
  warn_suggest_attribute_const = warn_suggest_attribute_pure = false;
  warn_suggest_attribute_malloc = warn_suggest_attribute_noreturn = false;
  warn_suggest_attribute_cold = warn_inline = false;
}

bool
is_rewritten (void)
{
  return has_note (current_function_decl, NOTE_REWRITTEN);
}

void
note_rewrite (void)
{
  silence_advice ();
  set_note (current_function_decl, NOTE_REWRITTEN);
}

void
note_removed_calls (void)
{
  note_rewrite ();
  set_note (current_function_decl, NOTE_REMOVED_CALLS);
}

static void
inherit_from_inlined (tree scope)
{
  tree origin = BLOCK_ABSTRACT_ORIGIN (scope);
  if (origin && TREE_CODE (origin) == FUNCTION_DECL)
    {
      if (has_note (origin, NOTE_REMOVED_CALLS))
        note_removed_calls ();
      else if (has_note (origin, NOTE_REWRITTEN))
        note_rewrite ();
    }
  for (tree inner = BLOCK_SUBBLOCKS (scope); inner;
       inner = BLOCK_CHAIN (inner))
    inherit_from_inlined (inner);
}

/* The function that STATEMENT calls by name, or null.  */

static cgraph_node *
called_node (const gimple *statement)
{
  tree callee = callee_of (statement);
  cgraph_node *node = callee ? cgraph_node::get (callee) : NULL;
  return node ? node->ultimate_alias_target () : NULL;
}

static bool
may_call_transparent (const gimple *statement)
{
  if (cgraph_node *callee = called_node (statement))
    return transparent.contains (DECL_UID (callee->decl))
           || (!callee->definition
               && has_note (callee->decl, NOTE_REMOVED_CALLS));
  return is_transparent_address_taken && is_gimple_call (statement)
         && !gimple_call_internal_p (statement)
         && !gimple_call_fndecl (statement);
}

void
inherit_rewrites (void)
{
  tree scope = DECL_INITIAL (current_function_decl);
  if (scope && TREE_CODE (scope) == BLOCK)
    inherit_from_inlined (scope);
  FOR_EACH_STATEMENT (i, cfun)
    if (may_call_transparent (gsi_stmt (i)))
      note_removed_calls ();
}

void
bequeath_rewrites (void)
{
  if (!has_note (current_function_decl, NOTE_REMOVED_CALLS))
    return;
  FOR_EACH_STATEMENT (i, cfun)
    if (cgraph_node *callee = called_node (gsi_stmt (i)))
      if (!callee->definition
          && !(gimple_call_flags (gsi_stmt (i))
               & (ECF_CONST | ECF_PURE | ECF_LEAF | ECF_NORETURN)))
        return;
  transparent.add (DECL_UID (current_function_decl));
  is_transparent_address_taken
      |= cgraph_node::get (current_function_decl)->address_taken;
}

void
silence_callees (void)
{
  auto_vec<cgraph_node *> work;
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (has_note (node->decl, NOTE_REMOVED_CALLS))
      work.safe_push (node);
  hash_set<cgraph_node *> seen;
  while (!work.is_empty ())
    for (cgraph_edge *call = work.pop ()->callees; call;
         call = call->next_callee)
      {
        node = call->callee->ultimate_alias_target ();
        if (!node->definition || seen.add (node))
          continue;
        set_note (node->decl, NOTE_SILENCED);
        work.safe_push (node);
      }
}

static void
silence (bool silent)
{
  static bool is_silenced, was_inhibited;
  if (!is_silenced)
    was_inhibited = WARNINGS_INHIBITED;
  WARNINGS_INHIBITED = was_inhibited || silent;
  is_silenced = silent;
}

static void
before_pass (void *data, void *)
{
  const opt_pass *pass = (const opt_pass *)data;
  if (in_lto_p && !is_idle ())
    silence_advice ();
  silence (cfun && (cfun->curr_properties & PROP_ssa)
           && (pass->type == GIMPLE_PASS || pass->type == RTL_PASS)
           && (has_note (cfun->decl, NOTE_REWRITTEN)
               || has_note (cfun->decl, NOTE_SILENCED)));
}

static void
after_passes (void *, void *)
{
  silence (false);
}

void
register_warning_filter (const char *plugin_name)
{
  register_callback (plugin_name, PLUGIN_PASS_EXECUTION, before_pass, NULL);
  for (int event : { PLUGIN_EARLY_GIMPLE_PASSES_END, PLUGIN_ALL_IPA_PASSES_END,
                     PLUGIN_ALL_PASSES_END })
    register_callback (plugin_name, event, after_passes, NULL);
}
