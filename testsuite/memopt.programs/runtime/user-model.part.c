#include "check.h"

long *
pool_array (size_t count, size_t size)
{
  size_t bytes;
  return __builtin_mul_overflow (count, size, &bytes) ? NULL : GC_MALLOC (bytes);
}

void
pool_release (void *block)
{
  GC_FREE (block);
}

long
library_sum (const long *a, long n)
{
  long total = 0;
  while (n--)
    total += a[n];
  return total;
}

long
library_keep (const long *a, long n)
{
  keep (a);
  return library_sum (a, n);
}

long
pool_count (long n)
{
  return n + 1;
}
