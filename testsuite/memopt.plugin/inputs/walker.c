/* An alloca that is there for the sake of the frame pointer.  */

#include "check.h"

NOINLINE void *
second_caller (void *unused)
{
  keep (unused);
  return __builtin_return_address (1);
}

void *
framed (void)
{
  return second_caller (__builtin_alloca (8));
}
