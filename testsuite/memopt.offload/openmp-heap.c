/* Blocks of OpenMP regions move to the device's stack.  */
// flags: -fopenmp

#include "device.h"

#pragma omp declare target
static unsigned *kept[ITEMS];

NOINLINE static void
fill (unsigned *table, int count, unsigned seed)
{
  for (int i = 0; i < count; i++)
    table[i] = scramble (seed + i);
}

NOINLINE static unsigned *
new_table (int count, unsigned seed)
{
  unsigned *table = malloc (count * sizeof *table);
  for (int i = 0; i < count; i++)
    table[i] = seed + i;
  return table;
}

// nvptx: in_each_lane malloc
// amdgcn: in_each_lane no-malloc
NOINLINE static unsigned
in_each_lane (unsigned seed)
{
  unsigned *table = malloc (64); // nvptx remark: may each call the function
  fill (table, 16, seed);
  unsigned value = table[seed % 16];
  free (table);
  return value;
}

NOINLINE static unsigned *
new_by_lanes (unsigned seed)
{
  unsigned *made[8];
#pragma omp simd
  for (int i = 0; i < 8; i++)
    {
      made[i] = malloc (sizeof (unsigned));
      *made[i] = seed + i;
    }
  for (int i = 1; i < 8; i++)
    *made[0] += *made[i];
  return made[0];
}

// nvptx: on_device malloc
NOINLINE static unsigned
on_device (unsigned seed)
{
  unsigned *table = malloc (256); // nvptx remark: may each call the function
  fill (table, 64, seed);
  unsigned value = table[seed % 64];
  free (table);
  return value;
}

#pragma omp declare variant(on_device) match(device = { kind(nohost) })
unsigned
anywhere (unsigned seed)
{
  return scramble (seed + seed % 64);
}
#pragma omp end declare target

// both: scratch no-malloc
NOINLINE static void
scratch (void)
{
#pragma omp target teams distribute parallel for map(from : results)
  for (int i = 0; i < ITEMS; i++)
    {
      unsigned *table = malloc (256); // remark: becomes a local variable
      fill (table, 64, i);
      results[i] = table[i % 64];
      free (table);
    }
}

// both: escapes malloc
NOINLINE static void
escapes (void)
{
#pragma omp target teams distribute parallel for map(from : results)
  for (int i = 0; i < ITEMS; i++)
    {
      unsigned *table = malloc (256); // remark: stored in the global 'kept'
      fill (table, 64, i);
      free (kept[i]);
      kept[i] = table;
      results[i] = table[i % 64];
    }
}

// both: over_budget malloc no-chunk
NOINLINE static void
over_budget (void)
{
#pragma omp target teams distribute parallel for map(from : results)
  for (int i = 0; i < ITEMS; i++)
    {
      unsigned *table = malloc (800); // remark: the frame-budget is spent
      fill (table, 200, i);
      results[i] = table[i % 200];
      free (table);
    }
}

// both: from_a_factory clone no-chunk
NOINLINE static void
from_a_factory (int count)
{
#pragma omp target teams distribute parallel for map(from : results)
  for (int i = 0; i < ITEMS; i++)
    {
      unsigned *table = new_table (count, i); // remark: goes in the frame's region
      results[i] = table[i % count];          // NOLINT(clang-analyzer-core.uninitialized.Assign)
      free (table);
    }
}

// both: seen_by_the_team malloc
NOINLINE static void
seen_by_the_team (void)
{
#pragma omp target map(from : results)
  {
    unsigned *table = malloc (64); // remark: stays on the heap
    fill (table, 16, 3);
#pragma omp parallel for
    for (int i = 0; i < ITEMS; i++)
      results[i] = table[i % 16];
    free (table);
  }
}

// both: read_by_lanes no-malloc
NOINLINE static void
read_by_lanes (void)
{
#pragma omp target teams distribute parallel for map(from : results)
  for (int i = 0; i < ITEMS; i++)
    {
      unsigned sum = 0,
               *table = malloc (256); // remark: becomes a local variable
      fill (table, 64, i);
#pragma omp simd reduction(+ : sum)
      for (int k = 0; k < 64; k++)
        sum += table[k];
      results[i] = sum;
      free (table);
    }
}

// nvptx: made_by_lanes malloc
NOINLINE static void
made_by_lanes (void)
{
#pragma omp target simd map(from : results)
  for (int i = 0; i < ITEMS; i++)
    {
      unsigned *table = malloc (32); // nvptx remark: would not see it alike
      for (int k = 0; k < 8; k++)
        table[k] = scramble (i + k);
      results[i] = table[scramble (i) % 8] + in_each_lane (i);
      free (table);
    }
}

// nvptx: made_by_a_callees_lanes no-clone
NOINLINE static void
made_by_a_callees_lanes (void)
{
#pragma omp target map(tofrom : results)
  results[0] = *new_by_lanes (5); // nvptx remark: would not see it alike
}

NOINLINE static void
variant_in_each_lane (void)
{
#pragma omp target map(tofrom : results)
  {
    unsigned first = on_device (results[0]);
#pragma omp simd
    for (int i = 0; i < ITEMS; i++)
      results[i] = first + anywhere (i);
  }
}

int
main (int count, char **words)
{
  RUN (scratch ());
  RUN (escapes ());
  RUN (over_budget ());
  RUN (from_a_factory (count + !!words + 10));
  RUN (seen_by_the_team ());
  RUN (read_by_lanes ());
  RUN (made_by_lanes ());
  RUN (made_by_a_callees_lanes ());
  RUN (variant_in_each_lane ());
  return 0;
}
