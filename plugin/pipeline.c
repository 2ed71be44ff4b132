/* The pipeline, and the pass objects that GCC asks for.

   early     After "ealias", in each function.  The function may yet be inlined
             into anything, so this never grows a frame.  It comes before FRE,
             which spreads what it exposes.

   facts     Under -flto only.  At compile time it writes each function's facts
             to the object file.  At link time it solves them, before
             "whole-program", while the symbols are still as they were written.

   share     Under -flto only, after "comdats", when GCC has made all its
   clones and is about to cut the program into partitions.  It passes on what
             each partition needs to know of the others.

   promote   Before "simdclone", on the whole unit or partition.  That is the
             first place where inlining is done and the last where all bodies
             are still at hand.

   scalarize After "alias", in the functions that "promote" has given a slot.
   By then the addresses are propagated, and FRE is yet to come.  */

#include "pipeline.h"

#include "escape/object-facts.h"
#include "escape/shared-summaries.h"
#include "heap/imports.h"
#include "heap/passes.h"

#include "context.h"
#include "pass_manager.h"

static unsigned
run_early (void)
{
  delete_dead_allocations (false);
  expose_new_objects ();
  return 0;
}

static struct program *whole_program;

static void
prepare_facts (void)
{
  if (!flag_generate_lto || in_lto_p)
    return;
  collect_object_facts ();
  plant_link_warning ();
}

static unsigned
run_facts (void)
{
  remove_link_warnings ();
  if (flag_wpa)
    whole_program = solve_whole_program ();
  return 0;
}

static unsigned
run_share (void)
{
  share_summaries (whole_program);
  create_imports (whole_program);
  program_free (whole_program);
  whole_program = NULL;
  return 0;
}

static unsigned
run_promote (void)
{
  promote_allocations ();
  return TODO_remove_functions;
}

static pass_data
describe_pass (enum opt_pass_type type, const char *name, unsigned required)
{
  return { type, name, OPTGROUP_OTHER, TV_PLUGIN_RUN, required, 0, 0, 0, 0 };
}

struct early_pass : gimple_opt_pass
{
  early_pass ()
      : gimple_opt_pass (
          describe_pass (GIMPLE_PASS, "memopt-early", PROP_cfg | PROP_ssa), g)
  {
  }
  bool
  gate (function *fn) override
  {
    return is_optimized (fn->decl);
  }
  unsigned
  execute (function *) override
  {
    return run_early ();
  }
};

struct facts_pass : ipa_opt_pass_d
{
  facts_pass ()
      : ipa_opt_pass_d (describe_pass (IPA_PASS, "memopt-facts", 0), g,
                        prepare_facts, write_object_facts, read_object_facts,
                        NULL, NULL, NULL, 0, NULL, NULL)
  {
  }
  bool
  gate (function *) override
  {
    return flag_generate_lto || in_lto_p;
  }
  unsigned
  execute (function *) override
  {
    return run_facts ();
  }
};

struct share_pass : ipa_opt_pass_d
{
  share_pass ()
      : ipa_opt_pass_d (describe_pass (IPA_PASS, "memopt-share", 0), g, NULL,
                        NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL)
  {
  }
  bool
  gate (function *) override
  {
    return whole_program;
  }
  unsigned
  execute (function *) override
  {
    return run_share ();
  }
};

struct promote_pass : simple_ipa_opt_pass
{
  promote_pass ()
      : simple_ipa_opt_pass (
          describe_pass (SIMPLE_IPA_PASS, "memopt-promote", 0), g)
  {
  }
  bool
  gate (function *) override
  {
    return !seen_error ();
  }
  unsigned
  execute (function *) override
  {
    return run_promote ();
  }
};

struct scalarize_pass : gimple_opt_pass
{
  scalarize_pass ()
      : gimple_opt_pass (
          describe_pass (GIMPLE_PASS, "memopt-scalarize", PROP_cfg | PROP_ssa),
          g)
  {
  }
  bool
  gate (function *fn) override
  {
    return has_scalarizable_slot (fn);
  }
  unsigned
  execute (function *) override
  {
    return scalarize_slots ();
  }
};

static auto_vec<opt_pass *> passes;

static void
insert (const char *plugin_name, opt_pass *pass,
        enum pass_positioning_ops position, const char *anchor)
{
  struct register_pass_info info = { pass, anchor, 1, position };
  register_callback (plugin_name, PLUGIN_PASS_MANAGER_SETUP, NULL, &info);
  passes.safe_push (pass);
}

void
register_passes (const char *plugin_name)
{
  insert (plugin_name, new early_pass, PASS_POS_INSERT_AFTER, "ealias");
  insert (plugin_name, new facts_pass, PASS_POS_INSERT_BEFORE,
          "whole-program");
  insert (plugin_name, new share_pass, PASS_POS_INSERT_AFTER, "comdats");
  insert (plugin_name, new promote_pass, PASS_POS_INSERT_BEFORE, "simdclone");
  insert (plugin_name, new scalarize_pass, PASS_POS_INSERT_AFTER, "alias");
}

/* GCC 12 reads -fdump-tree-NAME before it loads plugins, so the switch has to
   be thrown from here.  */

bool
enable_dump (const char *name)
{
  bool found = false;
  for (const opt_pass *pass : passes)
    if (strcmp (name, "all") == 0
        || strcmp (name, pass->name + strlen ("memopt-")) == 0)
      {
        char *option = concat (pass->type == GIMPLE_PASS ? "tree-" : "ipa-",
                               pass->name, "-details", NULL);
        g->get_dumps ()->dump_switch_p (option);
        free (option);
        found = true;
      }
  return found;
}
