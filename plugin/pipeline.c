/* The pipeline, and the pass objects that GCC asks for.

   early: After "ealias", in each function.  The function may yet be inlined
   into anything, so this never grows a frame.  It comes before FRE, which
   spreads what it exposes.

   facts: Under -flto only.  At compile time it writes each function's facts to
   the object file.  At link time it solves them, before "whole-program", while
   the symbols are still as they were written.

   share: Under -flto only, after "comdats", when GCC has made all its clones
   and is about to cut the program into partitions.  It passes on what each
   partition needs to know of the others.

   promote, copies: Before "simdclone", on the whole unit or partition.  That
   is the first place where inlining is done and the last where all bodies are
   still at hand.

   scalarize: After "alias", in the functions that "promote" has given a slot.
   By then the addresses are propagated, and FRE is yet to come.

   registers: After "sra", to take what that has left.

   frame: Before "tailc".  No later pass moves an address.

   jumps: After "nrv", when nothing asks about callees any more.  */

#include "pipeline.h"

#include "aggregate/passes.h"
#include "frame/passes.h"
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

static unsigned
run_copies (void)
{
  forward_copies ();
  return 0;
}

static unsigned
run_registers (void)
{
  move_to_registers ();
  return 0;
}

static unsigned
run_frame (void)
{
  pass_results_on ();
  end_lifetimes ();
  return 0;
}

static unsigned
run_jumps (void)
{
  pass_result_slots_on ();
  return 0;
}

static bool
is_function_optimized (void)
{
  return is_optimized (current_function_decl);
}

static pass_data
describe_pass (enum opt_pass_type type, const char *name, unsigned required)
{
  return { type, name, OPTGROUP_OTHER, TV_PLUGIN_RUN, required, 0, 0, 0, 0 };
}

/* A pass that does RUN in each function for which APPLIES holds.  RUN returns
   what is then left to do.  */

struct function_pass : gimple_opt_pass
{
  bool (*applies) (void);
  unsigned (*run) (void);
  function_pass (const char *name, bool (*applies) (void),
                 unsigned (*run) (void))
      : gimple_opt_pass (
          describe_pass (GIMPLE_PASS, name, PROP_cfg | PROP_ssa), g),
        applies (applies), run (run)
  {
  }
  bool
  gate (function *) override
  {
    return applies ();
  }
  unsigned
  execute (function *) override
  {
    return run ();
  }
};

/* A pass that does RUN once, on the whole unit or partition.  */

struct unit_pass : simple_ipa_opt_pass
{
  unsigned (*run) (void);
  unit_pass (const char *name, unsigned (*run) (void))
      : simple_ipa_opt_pass (describe_pass (SIMPLE_IPA_PASS, name, 0), g),
        run (run)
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
    return run ();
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

static auto_vec<opt_pass *> passes;

static const char *plugin;

static void
insert (opt_pass *pass, enum pass_positioning_ops position, const char *anchor)
{
  struct register_pass_info info = { pass, anchor, 1, position };
  register_callback (plugin, PLUGIN_PASS_MANAGER_SETUP, NULL, &info);
  passes.safe_push (pass);
}

static void
before (const char *anchor, opt_pass *pass)
{
  insert (pass, PASS_POS_INSERT_BEFORE, anchor);
}

static void
after (const char *anchor, opt_pass *pass)
{
  insert (pass, PASS_POS_INSERT_AFTER, anchor);
}

void
register_passes (const char *plugin_name)
{
  plugin = plugin_name;
  after ("ealias",
         new function_pass ("memopt-early", is_function_optimized, run_early));
  before ("whole-program", new facts_pass);
  after ("comdats", new share_pass);
  before ("simdclone", new unit_pass ("memopt-promote", run_promote));
  before ("simdclone", new unit_pass ("memopt-copies", run_copies));
  after ("alias", new function_pass ("memopt-scalarize", has_scalarizable_slot,
                                     scalarize_slots));
  after ("sra", new function_pass ("memopt-registers", can_rearrange_frame,
                                   run_registers));
  before ("tailc",
          new function_pass ("memopt-frame", can_rearrange_frame, run_frame));
  after ("nrv",
         new function_pass ("memopt-jumps", can_rearrange_frame, run_jumps));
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
