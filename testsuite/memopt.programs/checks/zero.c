/* "zero": what would be undefined starts as zeros, at any level.  */
// arguments: enable=zero
// flags: -Wno-uninitialized -Wno-maybe-uninitialized -Wno-switch-unreachable

#include "check.h"

#include <alloca.h>

// NOLINTBEGIN(clang-analyzer-core.*)

static __attribute__ ((noipa)) long
sum (const void *bytes, long count)
{
  long total = 0;
  for (long i = 0; i < count; i++)
    total += ((const unsigned char *)bytes)[i];
  return total;
}

static NOINLINE long
locals (long count)
{
  long scalar;
  char array[200], row[count];
  if (opaque (0))
    scalar = 1;
  return scalar + sum (array, 200) + sum (row, count) + sum (alloca (count), count);
}

static NOINLINE long
each_round (long count)
{
  long total = 0;
  for (long i = 0; i < count; i++)
    {
      char array[64];
      total += sum (array, 64);
      memset (array, 1, 64);
      total += sum (array, 1);
    }
  return total;
}

static NOINLINE long
jumped_over (long choice)
{
  switch (choice)
    {
      char array[64];
      long scalar;
    case 1:
      scalar = 4;
      /* Fall through.  */
    default:
      return scalar + sum (array, 64);
    }
}

static NOINLINE long
promoted (long count)
{
  char *fixed = GC_malloc_atomic (32);    // remark: becomes a local
  char *sized = GC_malloc_atomic (count); // remark: frame's region
  long total = fixed[opaque (7)] + sized[count - 1];
  return EITHER (total, total * 0);
}

static NOINLINE long
initialized (void)
{
  char array[64] = { 3 };
  return sum (array, 64);
}

// NOLINTEND(clang-analyzer-core.*)

int
main (void)
{
  CHECK_CALL (locals (opaque (100)), 0, 0, 0);
  CHECK_CALL (each_round (opaque (3)), 3, 0, 0);
  CHECK_CALL (jumped_over (opaque (2)), 0, 0, 0);
  CHECK_CALL (jumped_over (opaque (1)), 4, 0, 0);
  CHECK_CALL (promoted (opaque (40)), 0, 2, 0);
  CHECK_CALL (initialized (), 3, 0, 0);
  return 0;
}
