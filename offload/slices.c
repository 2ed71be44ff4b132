/* What both devices do with a slice.  */

#include "device.h"

void
substitute_slice (tree array, struct slices slices, gimple_seq code,
                  tree pointer)
{
  gimple *anchor = gimple_build_nop ();
  gimple_seq_add_stmt (&code, anchor);
  insert_at_entry (code);
  const struct substitution change
      = { array, pointer, 0, slices.align * BITS_PER_UNIT, true, anchor };
  substitute (&change);
  remove_statement (anchor);
  finish_rewriting ();
}
