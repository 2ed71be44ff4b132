/* Duplicating the blocks between two others.  */

#include "ir/emitter.h"

#define MAX_BLOCKS 100

/* A handler cannot be copied without its region.  */

bool
find_blocks_between (basic_block first, basic_block last,
                     vec<basic_block> *blocks)
{
  blocks->safe_push (last);
  for (unsigned i = 0; i < blocks->length (); i++)
    {
      basic_block block = (*blocks)[i];
      if (i == MAX_BLOCKS || block->loop_father != first->loop_father
          || (block != first
              && (block == block->loop_father->header || bb_has_eh_pred (block)
                  || bb_has_abnormal_pred (block))))
        return false;
      for (edge in : block->preds)
        if (block != first && !blocks->contains (in->src))
          blocks->safe_push (in->src);
    }
  return can_copy_bbs_p (blocks->address (), blocks->length ());
}

basic_block
copy_blocks_between (basic_block first, basic_block last,
                     vec<basic_block> *copies)
{
  auto_vec<basic_block> blocks;
  find_blocks_between (first, last, &blocks);
  free_dominance_info (CDI_DOMINATORS);
  copies->safe_grow (blocks.length ());
  initialize_original_copy_tables ();
  copy_bbs (blocks.address (), blocks.length (), copies->address (), NULL, 0,
            NULL, first->loop_father, last, false);
  add_phi_args_after_copy (copies->address (), copies->length (), NULL);
  basic_block start = get_bb_copy (first);
  free_original_copy_tables ();
  return start;
}
