/* A callee that is told in a register how many of its arguments are floating.  */
#include "check.h"

#include <stdarg.h>

NOINLINE static double *
box (int unused, ...)
{
  va_list rest;
  va_start (rest, unused);
  double *cell = GC_MALLOC (sizeof *cell);
  *cell = va_arg (rest, double);
  va_end (rest);
  return cell;
}

int
main (void)
{
  CHECK (*box (0, 2.5) == 2.5);
  printf ("%ld", allocations ());
}
