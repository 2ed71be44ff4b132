/* Tables of hooks that are found constant keep their own addresses.  */
// flags: -flto=2 -fmerge-all-constants

#include "check.h"

struct hooks
{
  void *(*get) (size_t);
  long tag;
};

static struct hooks first = { malloc, 1 }, second = { malloc, 1 };

__attribute__ ((noinline)) static long
number_of (struct hooks *hooks)
{
  if (hooks == &first)
    return hooks->tag;
  return hooks->tag + 1;
}

int
main (void)
{
  CHECK_EQUAL (number_of (&first), 1);
  CHECK_EQUAL (number_of (&second), 2);
  return 0;
}
