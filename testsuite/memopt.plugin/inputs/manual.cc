// Prints how many of its two blocks are allocated.

#include "check.h"

#include <malloc.h>

int
main ()
{
  long before = allocations ();
  long *first = static_cast<long *> (calloc (4, sizeof (long)));
  long *second = new long[4]();
  first[opaque (1)] = second[opaque (2)];
  long result = first[opaque (1)];
  free (first);
  delete[] second;
  printf ("%ld", allocations () - before + result);
  return 0;
}
