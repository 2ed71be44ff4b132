/* Code that memopt would change before GCC takes a profile of it.  */
#include "check.h"

#include <functional>

__attribute__ ((noipa)) static long
twice (const std::function<long (long)> &step)
{
  return step (step (0));
}

int
main (int count, char **)
{
  long *unread = (long *)GC_MALLOC (sizeof *unread);
  if (!unread)
    return 1;
  *unread = count;
  long sum = twice ([count] (long x) { return x + count; }) + twice ([count] (long x) { return x + 3L * count; });
  printf ("%ld", sum + 1);
}
