/* Keeping allocator calls in order.

   Such a call may take a lock, run finalizers or a handler for failure, clear
   weak links, set errno and throw.  So to the code around it, it is like a
   call of any unknown function: it may read and write all memory that others
   can reach.  It can trade places only with code that is all in sight, and
   that touches nothing but the block, private locals and constants.  */

#include "safety/safety.h"

/* Whether BASE is a variable that no one else can reach, or points into the
   block whose pointers pass the test at DATA.  */

static bool
is_own (tree base, const void *data)
{
  const struct privacy *block = (const struct privacy *)data;
  return DECL_P (base)
             ? !TREE_ADDRESSABLE (base) && TREE_CODE (base) != RESULT_DECL
             : block->is_private (base, block->data);
}

bool
is_blind_to_allocators (const struct points *points, const_sbitmap range,
                        struct privacy block)
{
  FOR_EACH_POINT (point, range)
    if (gimple *statement = points->statements[point])
      if (!gimple_clobber_p (statement)
          && (stmt_could_throw_p (cfun, statement)
              || !touches_only_private_memory (statement, { is_own, &block })))
        return false;
  return true;
}
