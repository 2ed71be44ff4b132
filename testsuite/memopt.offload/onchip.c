/* Private arrays go to the team's memory.  */
// flags: -fopenmp
// arguments: enable=onchip
// Arrays of 256, 128, 64 and 24 bytes; on NVIDIA, also two of 64 that need pointers.
// slices: nvptx 19200 amdgcn 7552

#include "device.h"

#pragma omp declare target
static unsigned *volatile kept;

NOINLINE static void
fill (unsigned *table, unsigned seed)
{
  for (int i = 0; i < 16; i++)
    table[i] = scramble (seed + i);
}

// both: recursive off-chip
NOINLINE static unsigned
recursive (unsigned seed, int depth)
{
  unsigned counts[16] = { 0 }; // remark: may start again
  counts[seed % 16] = seed;
  unsigned below = depth ? recursive (scramble (seed), depth - 1) : 0;
  return counts[below % 16] + counts[seed % 16];
}

// nvptx: in_each_lane off-chip
NOINLINE static unsigned
in_each_lane (unsigned seed)
{
  unsigned char marks[64] = { 0 }; // nvptx remark: may each call the function
  marks[seed % 64] = 1;
  return marks[scramble (seed) % 64];
}

// both: in_registers off-chip
// nvptx: in_registers no-frame
NOINLINE static unsigned
in_registers (unsigned seed)
{
  unsigned powers[12], sum = 0; // remark: to be put in registers
  for (int k = 0; k < 12; k++)
    powers[k] = scramble (seed * k) % (k + seed + 1);
  for (int k = 0; k < 12; k++)
    sum = sum * powers[11 - k] + powers[k] / (k + seed + 1);
  return sum;
}

static unsigned walk (unsigned seed, int depth);

NOINLINE static unsigned
step_on_device (unsigned seed, int depth)
{
  return walk (scramble (seed), depth - 1);
}

#pragma omp declare variant(step_on_device) match(device = { kind(nohost) })
unsigned
step (unsigned seed, int depth)
{
  return seed + depth;
}

// both: walk off-chip
NOINLINE static unsigned
walk (unsigned seed, int depth)
{
  unsigned counts[16] = { 0 }; // remark: may start again
  counts[seed % 16] = seed;
  return counts[(depth ? step (seed, depth) : 0) % 16] + counts[seed % 16];
}
#pragma omp end declare target

// both: histogram on-chip
NOINLINE static void
histogram (void)
{
#pragma omp target teams distribute parallel for map(from : results)
  for (int i = 0; i < ITEMS; i++)
    {
      unsigned counts[64] = { 0 }; // remark: goes in on-chip memory
      for (int k = 0; k < 500; k++)
        counts[scramble (i + k) % 64]++;
      results[i] = counts[i % 64];
    }
}

// both: promoted on-chip no-malloc
NOINLINE static void
promoted (void)
{
#pragma omp target teams distribute parallel for map(from : results)
  for (int i = 0; i < ITEMS; i++)
    {
      double *sums = calloc (16, sizeof *sums); // remark: promoted block goes in on-chip memory
      for (int k = 0; k < 100; k++)
        sums[scramble (i + k) % 16] += k;
      for (const double *sum = sums; sum != sums + 16; sum++)
        results[i] = (sum == sums ? 0 : results[i] * 3) + (unsigned)*sum;
      free (sums);
    }
}

struct entry
{
  short key;
  char flag;
  float weight;
};

// both: copied on-chip
NOINLINE static void
copied (void)
{
#pragma omp target teams distribute parallel for map(from : results)
  for (int i = 0; i < ITEMS; i++)
    {
      struct entry entries[3]; // remark: goes in on-chip memory
      memset (entries, i % 3, sizeof entries);
      entries[scramble (i) % 3] = (struct entry){ i, 1, 2 };
      struct entry entry = entries[i % 3];
      results[i] = entry.key + entry.flag + (entry.weight > 1);
    }
}

// nvptx: passed_on on-chip
// amdgcn: passed_on off-chip
NOINLINE static void
passed_on (void)
{
#pragma omp target teams distribute parallel for map(from : results)
  for (int i = 0; i < ITEMS; i++)
    {
      unsigned table[16]; // amdgcn remark: it is passed on
      fill (table, i);
      results[i] = table[i % 16];
    }
}

// nvptx: chosen on-chip
// amdgcn: chosen off-chip
NOINLINE static void
chosen (void)
{
#pragma omp target teams distribute parallel for map(tofrom : results)
  for (int i = 0; i < ITEMS; i++)
    {
      unsigned own[16] = { 0 }; // amdgcn remark: it is passed on
      unsigned *place = i % 2 ? &own[i % 16] : &results[i];
      *place = i;
      results[i] += own[scramble (i) % 16];
    }
}

// nvptx: between_barriers on-chip
NOINLINE static void
between_barriers (void)
{
#pragma omp target parallel map(tofrom : results)
  {
    unsigned counts[16] = { 0 }; // remark: goes in on-chip memory
#pragma omp for
    for (int i = 0; i < 1000; i++)
      counts[scramble (i) % 16]++;
#pragma omp critical
    for (int i = 0; i < 16; i++)
      results[i] += counts[i];
  }
}

NOINLINE static void
unrolled (void)
{
#pragma omp target teams distribute parallel for map(from : results)
  for (int i = 0; i < ITEMS; i++)
    results[i] = in_registers (i);
}

// both: escapes off-chip
NOINLINE static void
escapes (void)
{
#pragma omp target map(tofrom : results)
  {
    unsigned table[16] = { 0 }; // remark: stored in the global 'kept'
    kept = table;
    kept[results[0] % 16] = 5;
    results[1] = table[results[2] % 16];
    kept = 0;
  }
}

// both: seen_by_the_team off-chip
NOINLINE static void
seen_by_the_team (void)
{
#pragma omp target map(from : results)
  {
    unsigned table[16]; // remark: stays off the chip
    fill (table, 3);
#pragma omp parallel for
    for (int i = 0; i < ITEMS; i++)
      results[i] = table[i % 16];
  }
}

// both: too_large off-chip
NOINLINE static void
too_large (void)
{
#pragma omp target teams distribute parallel for map(from : results)
  for (int i = 0; i < ITEMS; i++)
    {
      unsigned counts[512] = { 0 }; // remark: would not fit on the chip
      counts[scramble (i) % 512] = i;
      results[i] = counts[i] + recursive (i, 3);
    }
}

NOINLINE static void
through_a_variant (void)
{
#pragma omp target map(tofrom : results)
  results[0] = walk (results[1], 3) + step_on_device (results[2], results[3] + 2);
}

// nvptx: in_a_simd_loop off-chip
NOINLINE static void
in_a_simd_loop (void)
{
#pragma omp target simd map(from : results)
  for (int i = 0; i < ITEMS; i++)
    {
      unsigned pair[2]; // nvptx remark: would not see it alike
#pragma GCC unroll 2
      for (int k = 0; k < 2; k++)
        pair[k] = scramble (i + k);
      results[i] = pair[0] ^ pair[1];
    }
}

NOINLINE static void
by_lanes (void)
{
#pragma omp target simd map(from : results)
  for (int i = 0; i < ITEMS; i++)
    results[i] = in_each_lane (i);
}

int
main (void)
{
  RUN (histogram ());
  RUN (promoted ());
  RUN (copied ());
  RUN (passed_on ());
  RUN (chosen ());
  RUN (between_barriers ());
  RUN (unrolled ());
  RUN (escapes ());
  RUN (seen_by_the_team ());
  RUN (too_large ());
  RUN (by_lanes ());
  RUN (through_a_variant ());
  RUN (in_a_simd_loop ());
  return 0;
}
