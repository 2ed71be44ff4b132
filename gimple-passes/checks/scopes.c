/* Finding births, in a function that has not been optimized.  */

#include "checks/scopes.h"

struct crossing
find_birth (const struct points *points, tree variable)
{
  auto_vec<int> named, clobbers;
  sbitmap alive = scope_after_mentions (points, variable, &named, &clobbers);
  basic_block block = NULL, entry = ENTRY_BLOCK_PTR_FOR_FN (cfun);
  for (int point : named)
    block = nearest_common_dominator (CDI_DOMINATORS, block,
                                      points->blocks[point]);
  int birth = block ? points->starts[block->index] + 1 : 0;
  for (int point : named)
    if (points->blocks[point] == block && points->statements[point])
      {
        birth = point;
        break;
      }
  while (block && block != entry && bitmap_bit_p (alive, birth))
    {
      block = get_immediate_dominator (CDI_DOMINATORS, block);
      birth = points->starts[block->index] + 1;
    }
  sbitmap_free (alive);
  return { birth, block == entry ? single_succ_edge (entry) : NULL };
}
