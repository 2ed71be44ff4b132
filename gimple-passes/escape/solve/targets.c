/* Giving targets their bits.  */

#include "escape/solve/targets.h"

/* A smaller set is quick to search, and would only use up the bits.  */
#define MIN_NUMBERED 4

static int
bit_for (struct target_bits *bits, struct target target)
{
  FOR_EACH_IN (known, *bits)
    if (known->object == target.object
        && displacement_equal (known->at, target.at))
      return (int)(known - bits->at);
  if (bits->count == COUNT_OF (bits->at))
    return NO_INDEX;
  bits->at[bits->count] = target;
  return bits->count++;
}

void
number_targets (struct target_bits *bits, target_set *set)
{
  set->members = 0;
  FOR_EACH_IN (target, *set)
    {
      if (target->bit == NO_INDEX && set->count >= MIN_NUMBERED
          && bits->count < COUNT_OF (bits->at))
        target->bit = bit_for (bits, *target);
      set->members
          |= target->bit == NO_INDEX ? UINT64_MAX : (uint64_t)1 << target->bit;
    }
}
