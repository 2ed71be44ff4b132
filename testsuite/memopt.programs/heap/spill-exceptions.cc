// The program's destructors free its chunks when an exception passes.
// plain: @DIR@/../../support/count-manual.c

#include "check.h"

#include <list>
#include <new>

NOINLINE void
fail_if (long condition)
{
  if (opaque (condition))
    throw 7;
}

NOINLINE static std::list<long>
numbers (long n, long fails)
{
  std::list<long> result;
  for (long i = 0; i < n; i++)
    {
      fail_if (fails && i == n / 2);
      result.push_back (2);
    }
  return result;
}

// Nothing here has a landing pad until the list is made.
NOINLINE long
from_a_factory (long fails)
{
  return opaque (numbers (opaque (2000), fails).back ()); // remark: goes on in a chunk
}

NOINLINE long
past_a_destructor (long fails)
{
  std::list<long> local = numbers (opaque (2000), 0); // remark: goes on in a chunk
  fail_if (fails);
  return local.back ();
}

NOINLINE long
caught_in_a_loop (long fails)
{
  long sum = 0;
  for (int i = 0; i < 2; i++)
    try
      {
        sum += numbers (opaque (1000), fails && i % 2).front (); // remark: goes on in a chunk
      }
    catch (int)
      {
        sum += 2;
      }
  return sum / 2;
}

static void
check_throws (long (*subject) (long))
{
  long before = live_blocks ();
  try
    {
      subject (1);
    }
  catch (int)
    {
    }
  CHECK_EQUAL (live_blocks (), before);
  CHECK_FEW (subject (0), 2, 30);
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
