/* Freestanding code gains no call of the C library.  */
// flags: -ffreestanding -fno-strict-aliasing
#include "check.h"

struct line
{
  char bytes[96];
};

NOINLINE void
shift_down (struct line *to, const struct line *from)
{
  struct line moving = *from; // remark: the source may change
  *to = moving;
}

NOINLINE long
zeroed (size_t size)
{
  char *bytes = GC_MALLOC (size); // remark: the code is freestanding
  return bytes[opaque (3)];
}

NOINLINE long
unfilled (size_t size)
{
  char *bytes = GC_MALLOC_ATOMIC (size); // remark: frame's region
  bytes[opaque (3)] = 5;
  return bytes[opaque (3)];
}

int
main (void)
{
  static char text[200] = { [100] = 9 };
  shift_down ((struct line *)(text + opaque (0)), (struct line *)(text + opaque (8)));
  CHECK_EQUAL (text[92], 9);
  CHECK_CALL (zeroed (opaque (40)), 0, 1, 1);
  CHECK_CALL (unfilled (opaque (40)), 5, 1, 0);
  return 0;
}
