/* A library that is built without the plugin, and so shows that memopt.h needs none.  */

#include "check.h"

#include <memopt.h>

MEMOPT_ALLOCATOR (1) void *library_take (size_t size) { return GC_malloc (size); }

MEMOPT_NOESCAPE (1) long library_swap (long *first, long *second)
{
  long old = *first;
  *first = *second;
  *second = old;
  keep (second);
  return *first + *second;
}

long
modelled_swap (long *first, long *second)
{
  return library_swap (first, second);
}
