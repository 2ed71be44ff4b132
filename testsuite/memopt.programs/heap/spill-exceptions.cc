// A chunk goes back when an exception passes, with a handler or a destructor on the way or not.
// flags: -fopenmp-simd
// arguments: spill-limit=65536
// plain: @DIR@/../../support/count-manual.c

#include "check.h"

#include <cstdlib>
#include <new>
#include <vector>

NOINLINE void
fail_if (long condition)
{
  if (opaque (condition))
    throw 7;
}

NOINLINE static std::vector<long>
numbers (long n, long fails)
{
  std::vector<long> result (n, 2);
  fail_if (fails);
  return result;
}

// Nothing here has a landing pad until the vector is made.
NOINLINE long
from_a_factory (long fails)
{
  return opaque (numbers (opaque (2000), fails)[1999]); // remark: goes on in a chunk
}

NOINLINE long
past_a_destructor (long fails)
{
  std::vector<long> local (opaque (2000), 2); // remark: goes on in a chunk
  fail_if (fails);
  return local[opaque (1999)];
}

NOINLINE long
caught_in_a_loop (long fails)
{
  long sum = 0;
  for (int i = 0; i < 10; i++)
    try
      {
        sum += numbers (opaque (2000), fails && i % 2)[i];
      }
    catch (int)
      {
        sum += 2;
      }
  return sum / 10;
}

NOINLINE static long
use_buffer (long *buffer, long fails)
{
  keep (buffer);
  buffer[opaque (0)] = 1;
  fail_if (fails);
  return buffer[opaque (0)];
}

// The way out for the chunk does not keep two scopes from sharing a slot.
// frame: scopes_share_a_slot 10000
extern "C" NOINLINE long
scopes_share_a_slot (long fails)
{
  long *block = (long *)calloc (opaque (2000), sizeof (long)); // remark: goes on in a chunk
  long sum = 0;
  {
    long first[1024];
    sum += use_buffer (first, 0);
  }
  {
    long second[1024];
    sum += use_buffer (second, fails);
  }
  sum += block[opaque (5)];
  free (block);
  return sum;
}

// GCC shortens the array that it makes for the reduction.
NOINLINE long
before_a_simd_loop (long fails)
{
  long *block = (long *)calloc (opaque (2000), sizeof (long)); // remark: goes on in a chunk
  fail_if (fails);
  long sum = block[opaque (5)], count = opaque (2);
  free (block);
#pragma omp simd reduction(+ : sum)
  for (long i = 0; i < count; i++)
    sum += i + 1;
  return sum;
}

// Ten lost chunks would be past the limit.
static void
check_throws (long (*subject) (long))
{
  for (int i = 0; i < 10; i++)
    try
      {
        subject (1);
      }
    catch (int)
      {
      }
  long before = allocations ();
  CHECK_EQUAL (subject (0), 2);
  CHECK_EQUAL (allocations () == before, EITHER (true, false));
}

static int handled;

static void
handle_failure ()
{
  handled++;
  throw std::bad_alloc ();
}

NOINLINE long
too_much (long n)
{
  auto *bytes = new unsigned char[n];
  bytes[opaque (0)] = 1;
  long first = bytes[0];
  delete[] bytes;
  return first;
}

int
main ()
{
  check_throws (from_a_factory);
  check_throws (past_a_destructor);
  check_throws (caught_in_a_loop);
  CHECK_EQUAL (scopes_share_a_slot (0), 2);
  CHECK_EQUAL (before_a_simd_loop (0), 3);
  std::set_new_handler (handle_failure);
  try
    {
      too_much (opaque (sizeof (long) < 8 ? -65536 : PTRDIFF_MAX));
    }
  catch (const std::bad_alloc &)
    {
      handled++;
    }
  CHECK_EQUAL (handled, 2);
  return 0;
}
