/* The pipeline, and the pass objects that GCC asks for.

   declare: After "cfg", in each function as it was written.

   harden, dangling: Once there is SSA form and GCC has given its own early
   warnings, at any level of optimization.

   early: After "ealias", in each function.  The function may yet be inlined
   into anything, so this never grows a frame.  It comes before FRE, which
   spreads what it exposes.

   profiled: What "early" does, after "profile" instead, in a build that writes
   or reads one.  A profile only fits the code that it was taken from, which
   may have been stock GCC's.

   facts: Under -flto only.  At compile time it writes each function's facts to
   the object file.  At link time it solves them, before "whole-program", while
   the symbols are still as they were written.

   share: Under -flto only, after "comdats", when GCC has made all its clones
   and is about to cut the program into partitions.  It passes on what each
   partition needs to know of the others.

   promote: Before "simdclone", on the whole unit or partition.  That
   is the first place where inlining is done and the last where all bodies are
   still at hand.

   copies: Before "adjust_alignment", after which GCC may count on a local's
   being more aligned than its type.

   scalarize: After "alias", in the functions that "promote" has given a slot.
   By then the addresses are propagated, and FRE is yet to come.

   registers: After "sra", to take what that has left.

   frame: Before "tailc".  No later pass moves an address.

      results: Before "nrv", which would build in the caller's memory a local
   whose address a rewrite has stopped taking.

   jumps: After "nrv", when nothing asks about callees any more.

   kills: Before "optimized", after GCC has summarized the function for the
   callers that it has yet to compile.

   demands: Before "optimized", when all calls that will go are gone.  */

#include "pipeline.h"

#include "scalars/passes.h"
#include "escape/query/collector.h"
#include "escape/query/exits.h"
#include "escape/query/locals.h"
#include "lto/sections.h"
#include "escape/query/result-slot.h"
#include "lto/shared-summaries.h"
#include "escape/query/stack.h"
#include "escape/translate/symbols.h"
#include "frame/passes.h"
#include "lto/imports.h"
#include "heap/passes.h"
#include "checks/promises.h"
#include "runtime/annotations.h"
#include "runtime/d/empty-slices.h"
#include "runtime/environment.h"
#include "runtime/removable.h"
#include "report/remarks.h"
#include "ir/warnings.h"

#include "context.h"
#include "pass_manager.h"

static bool
always (void)
{
  return true;
}

static unsigned
run_declare (void)
{
  apply_annotations ();
  mark_removable_calls ();
  if (is_idle ())
    return 0;
  note_environment ();
  note_uniqueness ();
  note_synchronization ();
  allow_empty_slices ();
  return 0;
}

static bool
is_hardened (void)
{
  return !settings.disabled[TRANSFORM_LINT]
         || !settings.disabled[TRANSFORM_ZERO];
}

static unsigned
run_harden (void)
{
  if (!settings.disabled[TRANSFORM_LINT])
    lint_function ();
  if (!settings.disabled[TRANSFORM_ZERO])
    clear_undefined_memory ();
  return 0;
}

static unsigned
run_dangling (void)
{
  if (!in_lto_p
      && (!settings.disabled[TRANSFORM_DANGLING]
          || !settings.disabled[TRANSFORM_RESCUE]))
    find_dangling_locals ();
  return 0;
}

static unsigned
run_kills (void)
{
  forget_own_kills ();
  return 0;
}

static unsigned
run_demands (void)
{
  remark_on_idleness ();
  bequeath_rewrites ();
  check_no_heap ();
  return 0;
}

static bool
is_function_optimized (void)
{
  return !is_idle () && is_optimized (current_function_decl);
}

/* The condition of GCC's pass "profile".  */

static bool
has_profile_pass (void)
{
  return !flag_auto_profile
         && (flag_branch_probabilities || flag_test_coverage
             || profile_arc_flag);
}

/* GCC's analyzer comes after the early passes, and must find what it would
   without memopt.  */

static bool
can_rewrite_early (void)
{
  return is_function_optimized () && !flag_analyzer;
}

static bool
is_early_pass_due (void)
{
  return can_rewrite_early () && !has_profile_pass ();
}

static unsigned
run_early (void)
{
  inherit_rewrites ();
  note_synchronization ();
  note_uniqueness ();
  inline_function_destructor ();
  delete_dead_allocations (false);
  expose_new_objects ();
  bequeath_rewrites ();
  if (is_rewritten () && hold_roots_of_virtual_calls ())
    return TODO_update_ssa_only_virtuals;
  return 0;
}

static unsigned
run_profiled (void)
{
  return run_early () | TODO_rebuild_cgraph_edges;
}

static struct program *whole_program;

static void
prepare_facts (void)
{
  if (!flag_generate_lto || in_lto_p || is_idle ())
    return;
  collect_object_facts ();
  plant_link_warning ();
}

static unsigned
run_facts (void)
{
  remove_link_warnings ();
  if (in_lto_p)
    share_traits ();
  if (in_lto_p && !flag_ltrans)
    silence_callees ();
  if (flag_wpa && !is_idle ())
    whole_program = solve_whole_program ();
  return 0;
}

static unsigned
run_share (void)
{
  share_summaries (whole_program);
  share_stack_bounds (whole_program);
  create_imports (whole_program);
  program_free (whole_program);
  whole_program = NULL;
  return 0;
}

static unsigned
run_promote (void)
{
  if (!in_lto_p)
    silence_callees ();
  find_non_local_exits ();
  promote_allocations ();
  find_result_slots ();
  return TODO_remove_functions;
}

static unsigned
run_copies (void)
{
  inherit_rewrites ();
  if (is_rewritten ())
    fence_result_slot ();
  if (can_rearrange_frame ())
    forward_copies ();
  summarize_for_callers ();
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
run_results (void)
{
  hold_results_back ();
  return 0;
}

static unsigned
run_jumps (void)
{
  pass_result_slots_on ();
  return 0;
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
      : gimple_opt_pass (describe_pass (GIMPLE_PASS, name, PROP_cfg), g),
        applies (applies), run (run)
  {
  }
  bool
  gate (function *) override
  {
    return applies ();
  }
  /* The pass after may count on the dominators that the one before has left:
     "tailc" does, when it makes a loop.  */
  unsigned
  execute (function *) override
  {
    bool had_dominators = dom_info_available_p (CDI_DOMINATORS);
    auto_vec<tree> held_back;
    find_results_held_back (&held_back);
    unsigned todo = run ();
    if (is_rewritten ())
      note_results_let_go (held_back);
    if (had_dominators)
      calculate_dominance_info (CDI_DOMINATORS);
    return todo;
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
  after ("cfg", new function_pass ("memopt-declare", always, run_declare));
  after ("nothrow",
         new function_pass ("memopt-harden", is_hardened, run_harden));
  after ("build_ssa_passes", new unit_pass ("memopt-dangling", run_dangling));
  after ("ealias",
         new function_pass ("memopt-early", is_early_pass_due, run_early));
  after (
      "feedback_fnsplit",
      new function_pass ("memopt-profiled", can_rewrite_early, run_profiled));
  before ("whole-program", new facts_pass);
  after ("comdats", new share_pass);
  before ("simdclone", new unit_pass ("memopt-promote", run_promote));
  before (
      "adjust_alignment",
      new function_pass ("memopt-copies", is_function_optimized, run_copies));
  after ("alias", new function_pass ("memopt-scalarize", has_scalarizable_slot,
                                     scalarize_slots));

  after ("sra", new function_pass ("memopt-registers", can_rearrange_frame,
                                   run_registers));
  before ("tailc",
          new function_pass ("memopt-frame", can_rearrange_frame, run_frame));
  before ("nrv",
          new function_pass ("memopt-results", is_rewritten, run_results));
  after ("nrv",
         new function_pass ("memopt-jumps", can_rearrange_frame, run_jumps));
  before ("optimized",
          new function_pass ("memopt-kills", are_kills_distrusted, run_kills));
  before ("optimized",
          new function_pass ("memopt-demands", always, run_demands));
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
