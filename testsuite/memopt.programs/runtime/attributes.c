/* What memopt.h can say, and the same from a model file.  */
// plain: @DIR@/attributes.part.c
// arguments: model=@DIR@/attributes.model

#include "check.h"

#include <memopt.h>

static long live;

/* These have bodies, and blocks that free could not take.  */

static MEMOPT_ZEROING_ALLOCATOR (1, 2) void *pool_take (size_t count, size_t size)
{
  char *block = GC_malloc (count * size + 16);
  live++;
  return block + 16;
}

static MEMOPT_DEALLOCATOR (1) void pool_give (void *block)
{
  live--;
  GC_free ((char *)block - 16);
}

MEMOPT_ALLOCATOR (1) void *library_take (size_t size);
MEMOPT_NOESCAPE (1) long library_swap (long *first, long *second);
long modelled_swap (long *first, long *second);

static NOINLINE long
pooled (long value)
{
  long *first = pool_take (2, sizeof (long));  // remark: becomes a local
  long *second = pool_take (2, sizeof (long)); // remark: stays on the heap
  *first = value;
  long sum = library_swap (first, second) + first[1];
  pool_give (first);
  pool_give (second);
  return sum;
}

static NOINLINE long
by_model_file (long value)
{
  long *first = library_take (sizeof (long));  // remark: becomes a local
  long *second = library_take (sizeof (long)); // remark: stays on the heap
  *first = *second = value;
  return opaque (modelled_swap (first, second));
}

static MEMOPT_LEAVE_ALONE long
left_alone (long value)
{
  long *cell = GC_malloc (sizeof (long));
  return library_swap (cell, &value);
}

static long
left_alone_by_model (long value)
{
  long *cell = GC_malloc (sizeof (long));
  return library_swap (cell, &value);
}

static MEMOPT_NO_HEAP long
without_heap (long value)
{
  long *cell = GC_malloc (sizeof (long)); // remark: becomes a local
  return library_swap (cell, &value);
}

int
main (void)
{
  CHECK_CALL (pooled (4), 4, 2, 1);
  CHECK_EQUAL (live, 0);
  CHECK_CALL (by_model_file (4), 8, 2, 1);
  CHECK_CALL (left_alone (3), 3, 1, 1);
  CHECK_CALL (left_alone_by_model (3), 3, 1, 1);
  CHECK_CALL (without_heap (3), 3, 1, 0);
  return 0;
}
