/* A merge sort in which each level has a scratch array of its own.  */

#include "kernel.h"

enum
{
  COUNT = 100
};

static APART void
sort (unsigned *numbers, size_t count)
{
  if (count < 2)
    return;
  size_t half = count / 2;
#ifdef BY_HAND
  unsigned left[half];
#else
  unsigned *left = malloc (half * sizeof *left);
#endif
  memcpy (left, numbers, half * sizeof *left);
  sort (left, half);
  sort (numbers + half, count - half);
  for (size_t from = 0, right = half, to = 0; from < half; to++)
    numbers[to] = right == count || left[from] <= numbers[right]
                      ? left[from++]
                      : numbers[right++];
#ifndef BY_HAND
  free (left);
#endif
}

int
main (void)
{
  unsigned state = 1, numbers[COUNT];
  unsigned long sum = 0;
  for (int round = 0; round < 60000; round++)
    {
      for (int i = 0; i < COUNT; i++)
        numbers[i] = i * 8 + next_random (&state) % 9;
      sort (numbers, COUNT);
      sum += numbers[COUNT / 2];
    }
  printf ("%lu\n", sum);
  return 0;
}
