/* Restrict, ivdep and simd say that accesses are independent.  That no longer
   holds for objects that have come to share their storage.  */
// flags: -fopenmp-simd

#include "check.h"

#define ISOLATED __attribute__ ((noipa))
#define INLINED __attribute__ ((always_inline)) inline
#define LENGTH 64
#define ROOM ((LENGTH + 1) * sizeof (int))

static INLINED void
fill (int *cells, int first)
{
  for (int i = 0; i < 16; i++)
    cells[i] = first + i;
}

static INLINED int
read_then_write (int *restrict from, int *restrict to, long i, long j, long k)
{
  int value = from[i / j];
  to[j] = 100000 + j;
  return value + to[k] / j;
}

static ISOLATED long
locals_in_turn (long i, long j, long k)
{
  int early[16], late[16]; // remark: 'early' dies at its last use
  fill (early, 100 + j);
  return read_then_write (early, late, i, j, k);
}

static INLINED int
read_then_allocate (int *restrict from, long i, long j, long k)
{
  int value = from[i / j];
  int *to = GC_malloc_atomic (16 * sizeof (int)); // remark: becomes a local
  to[j] = 100000 + j;
  return value + to[k] / j;
}

static ISOLATED long
blocks_in_turn (long i, long j, long k)
{
  int *early = GC_malloc_atomic (16 * sizeof (int)); // remark: becomes a local
  fill (early, 100 + j);
  return read_then_allocate (early, i, j, k);
}

static int inputs[LENGTH], outputs[LENGTH];

static ISOLATED long
total (void)
{
  long sum = 0;
  for (int i = 0; i < LENGTH; i++)
    sum += outputs[i];
  return sum;
}

static ISOLATED long
block_in_each_round (long put, long next, long get)
{
#pragma omp simd
  for (long i = 0; i < LENGTH; i++)
    {
      int *own = GC_malloc_atomic (ROOM); // remark: becomes a local
      own[i + put] = inputs[i] + 1;
      own[i + next] = -inputs[i];
      outputs[i] = own[i + get] - 1;
    }
  return total ();
}

static ISOLATED long
alloca_in_each_round (long put, long next, long get)
{
#pragma GCC ivdep
  for (long i = 0; i < LENGTH; i++)
    {
      int *own = __builtin_alloca (ROOM); // remark: becomes a local
      own[i + put] = inputs[i] + 1;
      own[i + next] = -inputs[i];
      outputs[i] = own[i + get] - 1;
    }
  return total ();
}

#pragma omp declare simd uniform(put, get) notinbranch
static __attribute__ ((noinline, noclone)) int
block_in_each_lane (int value, long put, long get)
{
  int *own = GC_malloc_atomic (4 * sizeof (int)); // remark: has SIMD clones
  own[put] = value;
  return own[get];
}

static ISOLATED long
calls_for_lanes (long put, long get)
{
#pragma omp simd
  for (int i = 0; i < LENGTH; i++)
    outputs[i] = block_in_each_lane (inputs[i], put, get);
  return total ();
}

#pragma omp declare simd notinbranch
static NOINLINE int *
box (intptr_t value)
{
  int *cell = GC_malloc_atomic (sizeof (int));
  *cell = value;
  return cell;
}

static ISOLATED long
unboxes (void)
{
#pragma omp simd
  for (int i = 0; i < LENGTH; i++)
    outputs[i] = *box (inputs[i]); // remark: memopt cannot change
  return total ();
}

int
main (void)
{
  for (int i = 0; i < LENGTH; i++)
    inputs[i] = i;
  CHECK_EQUAL (locals_in_turn (9, 3, 3), 106 + 33334);
  CHECK_CALL (blocks_in_turn (9, 3, 3), 106 + 33334, 2, 0);
  CHECK_CALL (block_in_each_round (0, 1, 0), 2016, LENGTH, 0);
  CHECK_EQUAL (alloca_in_each_round (0, 1, 0), 2016);
  CHECK_CALL (calls_for_lanes (1, 1), 2016, LENGTH, LENGTH);
  CHECK_CALL (unboxes (), 2016, LENGTH, LENGTH);
}
