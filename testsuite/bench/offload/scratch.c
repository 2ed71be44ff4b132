/* Each item sorts a few numbers in a buffer from malloc.  */

#include "timing.h"

#define COUNT 32

static unsigned
kernel (void)
{
  unsigned sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum)
  for (unsigned item = 0; item < ITEMS; item++)
    {
      unsigned *sorted = malloc (COUNT * sizeof *sorted);
      for (unsigned i = 0; i < COUNT; i++)
        {
          unsigned value = scramble (item + i * item), place = i;
          for (; place && sorted[place - 1] > value; place--)
            sorted[place] = sorted[place - 1];
          sorted[place] = value;
        }
      sum += sorted[COUNT / 2];
      free (sorted);
    }
  return sum;
}
