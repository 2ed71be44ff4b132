/* Allocations that nothing reads.  */
// arguments: disable=local,region,cold
#include "check.h"

NOINLINE long
only_written (long n)
{
  long *p = GC_MALLOC (n); // remark: is deleted
  p[0] = n;
  memset (p + 1, 0, n - 8);
  GC_FREE (p);
  return n;
}

NOINLINE long
read_once (long n)
{
  long *p = GC_MALLOC (n); // remark: stays on the heap
  p[0] = n;
  return p[opaque (0)];
}

NOINLINE long
small_and_tested (void)
{
  return GC_MALLOC (64) ? opaque (1) : 2; // remark: is deleted
}

NOINLINE long
any_size_and_tested (size_t n)
{
  return GC_MALLOC (n) ? opaque (1) : 2; // remark: stays on the heap
}

struct view
{
  const long *start;
};

NOINLINE void
replaced_unread (struct view *view, const struct view *other)
{
  long *first = GC_MALLOC (sizeof *first); // remark: overwritten unread
  *first = 1;
  view->start = first;
  view->start = other->start + 1;
}

NOINLINE void
replaced_after_a_call (struct view *view, const long *start)
{
  long *first = GC_MALLOC (sizeof *first); // remark: stays on the heap
  *first = 1;
  view->start = first;
  keep (((struct view *)kept ())->start);
  view->start = start;
}

int
main (void)
{
  GC_set_warn_proc (GC_ignore_warn_proc);
  CHECK_CALL (only_written (opaque (64)), 64, 1, 0);
  CHECK_CALL (read_once (opaque (64)), 64, 1, 1);
  CHECK_CALL (small_and_tested (), 1, 1, 0);
  CHECK_CALL (any_size_and_tested (opaque (-4096)), 2, 1, 1);

  static const long table[] = { 5, 6 };
  static struct view views[] = { { NULL }, { table } };
  struct view *view = views + opaque (0);
  CHECK_CALL ((replaced_unread (view, views + opaque (1)), *view->start), 6, 1, 0);
  CHECK_CALL ((replaced_unread (view, views + opaque (0)), view->start[-1]), 1, 1, 1);
  keep (view);
  CHECK_CALL ((replaced_after_a_call (view, table), *(long *)kept ()), 1, 1, 1);
}
