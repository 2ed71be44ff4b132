/* A library that memopt knows only from the user's model file.  */
// arguments: model=@DIR@/user-model.model
// plain: @DIR@/user-model.part.c
#include "check.h"

long *pool_array (size_t count, size_t size);
void pool_release (void *block);
long library_sum (const long *a, long n);
long library_keep (const long *a, long n);

NOINLINE long
described (size_t count, size_t size)
{
  long *a = pool_array (count, size); // remark: 'pool_array' goes in the frame's region
  if (!a)
    return -1;
  a[2] = 4;
  long total = library_sum (a, 3);
  pool_release (a);
  return total + opaque (0);
}

NOINLINE long
described_as_keeping (void)
{
  long *a = pool_array (1, 8); // remark: 'library_keep', which keeps it
  return opaque (library_keep (a, 1));
}

/* The model takes this for an allocator, which its type rules out.  */
long pool_count (long n);

int
main (void)
{
  CHECK_EQUAL (pool_count (8), 9);
  CHECK_CALL (described (opaque (3), opaque (8)), 4, 1, 0);
  CHECK_CALL (described (opaque (100), opaque (100)), 4, 1, 1);
  CHECK_CALL (described (opaque (SIZE_MAX / 8 + 1), opaque (8)), -1, 0, 0);
  CHECK_CALL (described_as_keeping (), 0, 1, 1);
}
