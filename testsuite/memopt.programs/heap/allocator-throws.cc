/* An allocator's call that memopt moves or replaces still throws to the same handler.  */
#include "check.h"
#include <memory>

struct exhausted
{
};

static void *
give_up (size_t)
{
  throw exhausted ();
}

NOINLINE long
resized (size_t size)
{
  long *cells = (long *)GC_MALLOC (16); // remark: frame's region
  long attempts = 0;
  cells[0] = 4;
  try
    {
      attempts = opaque (1);
      cells = (long *)GC_REALLOC (cells, size);
    }
  catch (exhausted)
    {
      return -attempts;
    }
  return cells[opaque (0)];
}

NOINLINE long
resized_with_no_handler (size_t size)
{
  long *cells = (long *)GC_MALLOC_ATOMIC (16); // remark: frame's region
  cells[0] = 4;
  return ((long *)GC_REALLOC (cells, size))[0];
}

NOINLINE long
rarely_kept_under_a_handler (long value)
{
  try
    {
      long *cell = (long *)GC_MALLOC (16); // remark: stays on the heap
      *cell = value;
      if (__builtin_expect (value == 7, 0))
        keep (cell);
      return *cell;
    }
  catch (exhausted)
    {
      return -1;
    }
}

struct totals
{
  long double precise;
  long counts[40];
};
struct tally
{
  totals *into;
};

__attribute__ ((noipa)) long
checked (long count)
{
  if (count > 2)
    throw exhausted ();
  return count;
}

/* Once nothing takes the address of DRAFT, GCC would build it in the caller's slot.  The cast keeps the front end from doing so.  */
NOINLINE totals
counted_or_thrown (long first)
{
  if (first <= 0)
    throw exhausted ();
  {
    totals draft = {};
    std::unique_ptr<tally> counter (new tally{ &draft });
    counter->into->counts[2] = checked (first);
    counter->into->counts[3] = checked (first + 1);
    return static_cast<const totals &> (draft);
  }
}

NOINLINE totals
counted_at_one_remove (long first)
{
  if (first <= 0)
    throw exhausted ();
  {
    totals draft = {};
    tally counter = { &draft };
    std::unique_ptr<tally *> handle (new tally *(&counter));
    (*handle)->into->counts[2] = checked (first);
    (*handle)->into->counts[3] = checked (first + 1);
    return static_cast<const totals &> (draft);
  }
}

NOINLINE totals
counted_through_a_table (long first)
{
  if (first <= 0)
    throw exhausted ();
  {
    totals draft = {};
    totals *table[2] = { &draft, &draft };
    table[first & 1]->counts[2] = checked (first);
    table[first & 1]->counts[3] = checked (first + 1);
    return static_cast<const totals &> (draft);
  }
}

template <totals count_up (long)>
NOINLINE long
unchanged_by_a_throw (long first)
{
  totals latest;
  for (long &count : latest.counts)
    count = 9;
  try
    {
      latest = count_up (first);
    }
  catch (exhausted)
    {
    }
  return latest.counts[first];
}

int
main ()
{
  CHECK_EQUAL (unchanged_by_a_throw<counted_or_thrown> (opaque (2)), 9);
  CHECK_EQUAL (unchanged_by_a_throw<counted_at_one_remove> (opaque (2)), 9);
  CHECK_EQUAL (unchanged_by_a_throw<counted_through_a_table> (opaque (2)), 9);
  const size_t too_much = 1 << 28;
  GC_INIT ();
  GC_set_warn_proc (GC_ignore_warn_proc);
  GC_set_max_heap_size (too_much / 16);
  GC_set_oom_fn (give_up);
  CHECK_CALL (resized (opaque (32)), 4, 2, 0);
  CHECK_CALL (resized (opaque (4000)), 4, 2, 1);
  CHECK_EQUAL (resized (opaque (too_much)), -1);
  CHECK_CALL (rarely_kept_under_a_handler (opaque (1)), 1, 1, 1);
  try
    {
      return (int)resized_with_no_handler (opaque (too_much));
    }
  catch (exhausted)
    {
      return 0;
    }
}
