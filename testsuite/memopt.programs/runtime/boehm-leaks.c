/* A collector that looks for leaks would report the blocks on a list.  */
// needs: host

#include "check.h"

NOINLINE void *
make (void)
{
  return GC_malloc (24); // remark: comes from the thread's own list
}

int
main (void)
{
  GC_set_find_leak (1);
  GC_INIT ();
  allow_batches (1);
  for (int i = 0; i < 1000; i++)
    {
      keep (make ());
      GC_free (kept ());
    }
  CHECK_EQUAL (allocations (), 1000);
  return 0;
}
