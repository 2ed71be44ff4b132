// Blocks from new, and the containers that make them.
// arguments: disable=spill
// plain: @DIR@/../../support/count-manual.c
// flags: -std=c++17

#include "check.h"

#include <functional>
#include <memory>
#include <new>
#include <vector>

#define VISIBLE __attribute__ ((noinline, noclone))

static long destroyed;

struct Counter
{
  long value = 5;
  ~Counter () { destroyed++; }
  VISIBLE long
  add (long more)
  {
    if (more < 0)
      throw 7;
    return value += more;
  }
};

struct alignas (64) Line
{
  Counter counter;
};

static NOINLINE long
single (long more)
{
  auto *counter = new Counter; // remark: 'operator new' becomes a local
  long sum = counter->add (more);
  delete counter;
  return sum;
}

static NOINLINE long
array (long count)
{
  auto *counters = new Counter[count]; // remark: frame's region
  long sum = counters[count - 1].add (1);
  delete[] counters;
  return sum;
}

static NOINLINE long
aligned_and_nothrow ()
{
  auto *line = new (std::nothrow) Line; // remark: becomes a local
  if (!line)
    return -1;
  long sum = line->counter.add (opaque ((long)((uintptr_t)line % 64)));
  delete line;
  return sum;
}

static NOINLINE long
owned (long more)
{
  try
    {
      return std::make_unique<Counter> ()->add (more);
    }
  catch (int thrown)
    {
      return thrown;
    }
}

static NOINLINE long
sized_vector (long count)
{
  std::vector<long> items (count); // remark: frame's region
  items[opaque (1)] = 4;
  return items[opaque (1)] + items[opaque (0)];
}

static NOINLINE long
growing_vector (long count)
{
  std::vector<long> items;
  for (long i = 0; i < count; i++)
    items.push_back (i);
  return items[opaque (count - 1)];
}

static NOINLINE long
closure (long a, long b, long c)
{
  std::function<long (long)> line = [=] (long x) { return a * x + b + c; };
  return line (opaque (2));
}

static NOINLINE long
direct_call ()
{
  void *memory = operator new (sizeof (Counter)); // remark: does not let this
  long sum = (new (memory) Counter)->add (1);
  operator delete (memory);
  return sum;
}

static NOINLINE long
direct_delete ()
{
  auto *counter = new Counter; // remark: passed to 'operator delete'
  long sum = counter->add (1);
  operator delete (counter);
  return sum;
}

static NOINLINE long
too_long (size_t count)
{
  try
    {
      std::unique_ptr<char[]> bytes (new char[count]);
      memset (bytes.get (), 1, opaque (4));
      return bytes[opaque (3)];
    }
  catch (const std::bad_alloc &)
    {
      return -1;
    }
}

static long published;

NOINLINE static long
counted_when_kept (long value)
{
  long *pair = new long[2]{ value, 1 }; // remark: until it escapes
  if (__builtin_expect (value == 7, 0))
    {
      published++;
      keep (pair);
    }
  return pair[value & 1];
}

// A caller that caught bad_alloc would find it counted, if new were put off.
NOINLINE static long
counted_in_any_case (long value)
{
  long *pair = new long[2]{ value, 1 }; // remark: stays on the heap
  published++;
  if (__builtin_expect (value == 7, 0))
    keep (pair);
  return pair[value & 1];
}

int
main ()
{
  long live = live_blocks ();
  CHECK_CALL (single (opaque (2)), 7, 1, 0);
  CHECK_CALL (array (opaque (3)), 6, 1, 0);
  CHECK_CALL (aligned_and_nothrow (), 5, 1, 0);
  CHECK_CALL (owned (opaque (1)), 6, 1, 0);
  CHECK_CALL (owned (opaque (-1)), 7, 2, 1);
  CHECK_EQUAL (destroyed, 7);
  CHECK_CALL (sized_vector (opaque (10)), 4, 1, 0);
  CHECK_CALL (sized_vector (opaque (1000)), 4, 1, 1);
  CHECK_CALL (growing_vector (opaque (8)), 7, 4, 0);
  CHECK_EQUAL (growing_vector (opaque (1000)), 999);
#if defined __OPTIMIZE_SIZE__ || defined PARTITIONED
  CHECK_EQUAL (closure (opaque (3), opaque (4), opaque (5)), 15);
#else
  CHECK_CALL (closure (opaque (3), opaque (4), opaque (5)), 15, 1, 0);
#endif
  CHECK_CALL (direct_call (), 6, 1, 1);
  CHECK_CALL (direct_delete (), 6, 1, 1);
  CHECK_EQUAL (too_long (opaque (8)), 1);
  CHECK_EQUAL (too_long (opaque (-100)), -1);
  CHECK_EQUAL (live_blocks (), live);
  CHECK_CALL (counted_when_kept (opaque (2)), 2, 1, 0);
  CHECK_CALL (counted_when_kept (opaque (7)), 1, 1, 1);
  CHECK_CALL (counted_in_any_case (opaque (2)), 2, 1, 1);
  CHECK_EQUAL (published, 2);
  return 0;
}
