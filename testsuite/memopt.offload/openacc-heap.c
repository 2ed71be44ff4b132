/* In OpenACC a block moves only if one lane makes it and is done with it.  */
// flags: -fopenacc
// arguments: enable=onchip

#include "device.h"

#pragma acc routine seq
NOINLINE static void
fill (unsigned *table, int count, unsigned seed)
{
  for (int i = 0; i < count; i++)
    table[i] = scramble (seed + i);
}

#pragma acc routine worker
NOINLINE static void
fill_together (unsigned *table)
{
#pragma acc loop worker vector
  for (int i = 0; i < 16; i++)
    table[i] = scramble (i);
}

// both: in_each_lane no-malloc off-chip
NOINLINE static void
in_each_lane (void)
{
#pragma acc parallel loop gang worker vector copyout(results)
  for (int i = 0; i < ITEMS; i++)
    {
      unsigned *table = __builtin_malloc (64); // remark: becomes a local // remark: OpenACC needs
      fill (table, 16, i);
      results[i] = table[i % 16];
      __builtin_free (table);
    }
}

// both: of_any_size malloc
NOINLINE static void
of_any_size (int count)
{
#pragma acc parallel loop gang worker vector copyout(results)
  for (int i = 0; i < ITEMS; i++)
    {
      unsigned *table = __builtin_malloc (count * sizeof *table); // remark: would not see it alike
      fill (table, count, i);
      results[i] = table[i % count];
      __builtin_free (table);
    }
}

// both: shared_by_lanes malloc
NOINLINE static void
shared_by_lanes (void)
{
#pragma acc parallel loop gang copyout(results)
  for (int i = 0; i < ITEMS; i++)
    {
      unsigned *table = __builtin_malloc (64); // remark: would not see it alike
#pragma acc loop worker vector
      for (int k = 0; k < 16; k++)
        table[k] = scramble (i + k);
      results[i] = table[i % 16];
      __builtin_free (table);
    }
}

// both: shared_by_a_callees_lanes malloc
NOINLINE static void
shared_by_a_callees_lanes (void)
{
#pragma acc parallel loop gang copyout(results)
  for (int i = 0; i < ITEMS; i++)
    {
      unsigned *table = __builtin_malloc (64); // remark: would not see it alike
      fill_together (table);
      results[i] = table[i % 16];
      __builtin_free (table);
    }
}

// nvptx: atomically malloc
NOINLINE static void
atomically (void)
{
#pragma acc parallel loop gang vector copyout(results)
  for (int i = 0; i < ITEMS; i++)
    {
      unsigned *counts = __builtin_calloc (16, sizeof *counts); // nvptx remark: stays on the heap
      for (int k = 0; k < 100; k++)
#pragma acc atomic update
        counts[scramble (i + k) % 16]++;
      results[i] = counts[i % 16];
      __builtin_free (counts);
    }
}

int
main (int count, char **words)
{
  RUN (in_each_lane ());
  RUN (of_any_size (count + !!words + 10));
  RUN (shared_by_lanes ());
  RUN (shared_by_a_callees_lanes ());
  RUN (atomically ());
  return 0;
}
