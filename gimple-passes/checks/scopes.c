/* Finding births, in a function that has not been optimized.  */

#include "checks/checks.h"

struct crossing
find_scope_start (const struct points *points, const struct local *local)
{
  auto_vec<int> named;
  find_mentions (points, local, &named);
  sbitmap alive = points_in_scope (points, local);
  basic_block block = NULL, entry = ENTRY_BLOCK_PTR_FOR_FN (cfun);
  for (int point : named)
    block = nearest_common_dominator (CDI_DOMINATORS, block,
                                      points->blocks[point]);
  int start = block ? points->starts[block->index] + 1 : 0;
  for (int point : named)
    if (points->blocks[point] == block && points->statements[point])
      {
        start = point;
        break;
      }
  while (block && block != entry && bitmap_bit_p (alive, start))
    {
      block = get_immediate_dominator (CDI_DOMINATORS, block);
      start = points->starts[block->index] + 1;
    }
  sbitmap_free (alive);
  return { start, block == entry ? single_succ_edge (entry) : NULL };
}
