/* The hotter array gets the room, and a thread that waits may run a task.  */
// flags: -fopenmp
// arguments: enable=onchip onchip-budget=5000
// slices: nvptx 4096 amdgcn 4096

#include "device.h"

#pragma omp declare target
// both: waits off-chip
NOINLINE static unsigned
waits (unsigned seed, unsigned *out)
{
  unsigned char marks[8] = { 0 }; // remark: may start again
  marks[seed % 8] = 1;
  if (out)
    {
#pragma omp task
      *out = waits (seed + 1, NULL);
    }
#pragma omp taskwait
  return marks[scramble (seed) % 8];
}
#pragma omp end declare target

NOINLINE static void
two_arrays (void)
{
#pragma omp target teams distribute parallel for map(from : results)
  for (int i = 0; i < ITEMS; i++)
    {
      unsigned cool[32] = { 0 }; // nvptx remark: the onchip-budget is spent
      unsigned hot[32] = { 0 };  // remark: goes in on-chip memory
      cool[scramble (i) % 32] = i;
      for (int k = 0; k < 500; k++)
        hot[scramble (i + k) % 32]++;
      results[i] = hot[i % 32] + cool[i % 32];
    }
}

NOINLINE static void
with_tasks (void)
{
#pragma omp target map(tofrom : results)
  results[0] = waits (results[2], &results[1]);
}

int
main (void)
{
  RUN (two_arrays ());
  RUN (with_tasks ());
  return 0;
}
