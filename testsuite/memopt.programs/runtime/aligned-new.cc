/* With -faligned-new=N, plain "new" promises an alignment of N.  */
// flags: -faligned-new=128 -Wno-aligned-new
// plain: @DIR@/aligned-new.part.cc
#include "check.h"

struct alignas (128) page
{
  long words[16];
};

NOINLINE static long
offset_of (const void *pointer)
{
  return (long)((uintptr_t)pointer % alignof (page));
}

NOINLINE long
misalignment ()
{
  char *small = new char;   // remark: becomes a local
  page *first = new page;   // remark: becomes a local
  char *another = new char; // remark: becomes a local
  long offsets = offset_of (small) | offset_of (first) | offset_of (another);
  delete small, delete first, delete another;
  return offsets != 0;
}

int
main ()
{
  CHECK_CALL (misalignment (), 0, 3, 0);
}
