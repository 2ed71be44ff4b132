/* Blocks that could move, and do not yet.  Each mark turns into an XPASS when its
   block does.  */

#include "check.h"

struct pair
{
  long *children[2];
  long *kept;
};

/* An index that is not constant blurs the array with the field after it.  */
NOINLINE static void
set_slot (long **slot, long *block)
{
  *slot = block;
}

NOINLINE long
blurred_fields (long i)
{
  struct pair pair = { { NULL, NULL }, NULL };
  long *block = GC_MALLOC (8); // known miss: local
  *block = i;
  set_slot (&pair.children[opaque (i) & 1], block);
  keep (pair.kept);
  return *pair.children[i & 1];
}

/* The graph ignores the order of statements.  */
NOINLINE long
overwritten_before_escape (long i)
{
  long *holder[1];
  long *block = GC_MALLOC (8); // known miss: local
  set_slot (holder, block);
  *holder[0] = opaque (i);
  long value = *block;
  set_slot (holder, NULL);
  keep (holder[0]);
  return value;
}

int
main (void)
{
  CHECK_EQUAL (blurred_fields (5), 5);
  CHECK_EQUAL (overwritten_before_escape (6), 6);
  return 0;
}
