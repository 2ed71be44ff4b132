/* GCC's late warnings are about the code as it is after optimization.  Given

       char *name = strdup (text);
       snprintf (path, 256, "/tmp/%s", name);

   GCC knows nothing of the length of NAME.  Once that is in a region of 1024
   bytes, it warns that the output may be truncated.  A new branch or a new
   constant can upset -Wmaybe-uninitialized or -Warray-bounds at any distance,
   so no list of statements would be complete, and the whole function is
   silenced.

   That lasts from its first rewrite up to its expansion to RTL.  So it spares
   the front end's warnings, the early ones of the middle end, and those about
   the size of the frame.  */

#include "support/gcc.h"

#include "support/settings.h"
#include "support/warnings.h"

#include "diagnostic.h"
#include "plugin.h"

/* The space keeps users from writing it.  Being an attribute, it follows the
   function into its clones and to link time.  */
#define REWRITTEN_ATTRIBUTE "memopt rewritten"

/* A function that no longer allocates may make all its callers pure.  */

static void
suggest_no_attributes (void)
{
  warn_suggest_attribute_const = warn_suggest_attribute_pure = false;
  warn_suggest_attribute_malloc = warn_suggest_attribute_noreturn = false;
  warn_suggest_attribute_cold = false;
}

bool
is_rewritten (void)
{
  return has_attribute (current_function_decl, REWRITTEN_ATTRIBUTE);
}

void
note_rewrite (void)
{
  suggest_no_attributes ();
  if (!is_rewritten ())
    add_attribute (current_function_decl, REWRITTEN_ATTRIBUTE, NULL_TREE);
}

static bool
has_rewritten_code (tree scope)
{
  tree origin = BLOCK_ABSTRACT_ORIGIN (scope);
  if (origin && TREE_CODE (origin) == FUNCTION_DECL
      && has_attribute (origin, REWRITTEN_ATTRIBUTE))
    return true;
  for (tree inner = BLOCK_SUBBLOCKS (scope); inner;
       inner = BLOCK_CHAIN (inner))
    if (has_rewritten_code (inner))
      return true;
  return false;
}

void
note_inlined_rewrites (void)
{
  tree scope = DECL_INITIAL (current_function_decl);
  if (scope && TREE_CODE (scope) == BLOCK && has_rewritten_code (scope))
    note_rewrite ();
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
    suggest_no_attributes ();
  silence (cfun && (cfun->curr_properties & PROP_ssa)
           && (pass->type == GIMPLE_PASS || pass->type == RTL_PASS)
           && has_attribute (cfun->decl, REWRITTEN_ATTRIBUTE));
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
