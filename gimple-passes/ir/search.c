/* The search along the paths of a function, for those who need no points.  */

#include "ir/ir.h"

bool
search_statements (vec<gimple_stmt_iterator> *starts,
                   const struct search_plan &how)
{
  auto_bitmap entered;
  for (int fuel = how.limit; !starts->is_empty ();)
    {
      gimple_stmt_iterator i = starts->pop ();
      enum search_step step = SEARCH_ON;
      for (; !gsi_end_p (i) && step == SEARCH_ON;
           how.goes_back ? gsi_prev (&i) : gsi_next (&i))
        if (!is_gimple_debug (gsi_stmt (i)))
          step = fuel-- ? how.visit (gsi_stmt (i), how.data) : SEARCH_FOUND;
      if (step == SEARCH_FOUND)
        return true;
      if (step == SEARCH_ON)
        for (edge way : how.goes_back ? gsi_bb (i)->preds : gsi_bb (i)->succs)
          {
            basic_block next = how.goes_back ? way->src : way->dest;
            if (!(way->flags & how.skipped_edges)
                && bitmap_set_bit (entered, next->index))
              starts->safe_push (how.goes_back ? gsi_last_bb (next)
                                               : gsi_start_bb (next));
          }
    }
  return false;
}

bool
search_after (gimple *statement, const struct search_plan &how)
{
  auto_vec<gimple_stmt_iterator, 16> starts;
  gsi_next (starts.quick_push (gsi_for_stmt (statement)));
  return search_statements (&starts, how);
}
