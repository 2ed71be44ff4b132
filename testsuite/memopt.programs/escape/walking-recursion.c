/* Functions that call each other with a pointer that moves on each time.  Their
   summaries settle long before a limit.  */

#include "check.h"

NOINLINE long odd_steps (const short *next, long left);

NOINLINE long
even_steps (const short *next, long left)
{
  return left ? *next - 2 * odd_steps (next + 1, left - 1) : 0;
}

NOINLINE long
odd_steps (const short *next, long left)
{
  return left ? 3 * even_steps (next + 1, left - 1) + *next : 0;
}

NOINLINE long
walked (long i)
{
  short *steps = GC_MALLOC (16); // remark: becomes a local variable
  steps[opaque (1)] = (short)i;
  return 1 + even_steps (steps, opaque (8));
}

/* The same walk over pointers, of which the last escapes.  */
NOINLINE long odd_links (long *const *next, long left);

NOINLINE long
even_links (long *const *next, long left)
{
  if (!left)
    keep (*next);
  return left ? 2 * odd_links (next + 1, left - 1) + 1 : 0;
}

NOINLINE long
odd_links (long *const *next, long left)
{
  return 3 * even_links (next + 1, left - 1) + 1;
}

NOINLINE long
walked_to_an_escape (long i)
{
  long *links[41] = { NULL };
  links[40] = GC_MALLOC (8); // never: local
  *links[40] = i;
  return even_links (links, opaque (40)) != 0;
}

int
main (void)
{
  CHECK_CALL (walked (4), -7, 1, 0);
  CHECK_CALL (walked_to_an_escape (9), 1, 1, 1);
  CHECK_EQUAL (*(long *)kept (), 9);
  return 0;
}
