/* Each item counts its values in a table of its own.  */

#include "timing.h"

static unsigned
kernel (void)
{
  unsigned sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum)
  for (unsigned item = 0; item < ITEMS; item++)
    {
      unsigned counts[64] = { 0 };
      for (unsigned i = 0; i < 1000; i++)
        counts[scramble (item * i) % 64]++;
      sum += counts[item % 64];
    }
  return sum;
}
