/* Adding a landing pad to a function whose exception handling is lowered.  */

#include "ir/cleanups.h"

#include "except.h"

bool
throws_past_function (gimple *statement)
{
  return stmt_can_throw_external (cfun, statement);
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
