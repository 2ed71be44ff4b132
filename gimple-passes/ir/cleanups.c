/* Adding a landing pad to a function whose exception handling is lowered.  */

#include "ir/cleanups.h"

#include "ir/notes.h"

#include "debug.h"
#include "except.h"
#include "langhooks-def.h"

bool
throws_past_function (gimple *statement)
{
  return stmt_can_throw_external (cfun, statement);
}

/* GCC would otherwise take all that are live at any of the throws to be live
   together, and give each a stack slot of its own.  It has yet to settle the
   type of an array for a simd loop.  */

static void
end_lives_of_locals (gimple_stmt_iterator *end)
{
  unsigned index;
  tree local;
  FOR_EACH_LOCAL_DECL (cfun, index, local)
    if (VAR_P (local) && !is_global_var (local) && !is_gimple_reg (local)
        && !TREE_THIS_VOLATILE (local) && !DECL_HAS_VALUE_EXPR_P (local)
        && !has_attribute (local, "omp simd array")
        && !DECL_HARD_REGISTER (local) && DECL_SIZE_UNIT (local)
        && TREE_CODE (DECL_SIZE_UNIT (local)) == INTEGER_CST)
      gsi_insert_after (end, build_end_of_life (local), GSI_NEW_STMT);
}

void
add_cleanup (const vec<gimple *> &statements, gimple *cleanup)
{
  eh_region region = gen_eh_region_cleanup (NULL);
  eh_landing_pad pad = gen_eh_landing_pad (region);
  basic_block block = create_empty_bb (EXIT_BLOCK_PTR_FOR_FN (cfun)->prev_bb);
  block->count = profile_count::zero ();
  add_bb_to_loop (block, current_loops->tree_root);
  pad->post_landing_pad = gimple_block_label (block);
  EH_LANDING_PAD_NR (pad->post_landing_pad) = pad->index;
  gimple_stmt_iterator end = gsi_last_bb (block);
  end_lives_of_locals (&end);
  gsi_insert_after (&end, cleanup, GSI_NEW_STMT);
  gsi_insert_after (&end, gimple_build_resx (region->index), GSI_NEW_STMT);

  for (gimple *statement : statements)
    {
      if (!stmt_ends_bb_p (statement))
        split_block (gimple_bb (statement), statement);
      add_stmt_to_eh_lp (statement, pad->index);
      make_edge (gimple_bb (statement), block, EDGE_EH)->probability
          = profile_probability::never ();
    }
  loops_state_set (LOOPS_NEED_FIXUP);
  set_note (current_function_decl, NOTE_CLEANUP);
}

/* C++ code that neither throws nor catches may be linked without libstdc++.
   C's personality is in libgcc, and runs cleanups as well.  */

void
settle_personality (void)
{
  if (!has_note (current_function_decl, NOTE_CLEANUP)
      || function_needs_eh_personality (cfun) != eh_personality_any
      || !dwarf2out_do_cfi_asm ())
    return;
  eh_region region;
  FOR_ALL_EH_REGION (region)
  if (region->use_cxa_end_cleanup)
    return;
  tree own = DECL_FUNCTION_PERSONALITY (current_function_decl);
  if (startswith (linker_name (own ? own : lang_hooks.eh_personality ()),
                  "__gxx_"))
    DECL_FUNCTION_PERSONALITY (current_function_decl) = lhd_gcc_personality ();
}

void
end_life_on_throw (gcall *call, tree variable)
{
  for (edge out : gimple_bb (call)->succs)
    if (out->flags & EDGE_EH)
      {
        gsi_insert_on_edge_immediate (out, build_end_of_life (variable));
        return;
      }
}
