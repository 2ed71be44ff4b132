/* Three sites for the plugin's arguments to work on.  */
#include "check.h"

__attribute__ ((leaf)) long opaque (long value); // NOLINT(readability-redundant-declaration)

struct point
{
  long x, y;
};

NOINLINE static long
sum (const struct point *p)
{
  return p->x + p->y;
}

NOINLINE long
small (long x)
{
  struct point *p = GC_MALLOC (sizeof *p);
  p->x = x;
  p->y = opaque (42);
  return sum (p) + 1;
}

NOINLINE long
medium (void)
{
  return ((char *)GC_MALLOC (512))[opaque (0)];
}

NOINLINE long
large (void)
{
  return ((char *)GC_MALLOC (2048))[opaque (0)];
}

int
main (void)
{
  CHECK_EQUAL (small (opaque (7)) + medium () + large (), 50);
  printf ("%ld", allocations ());
}
