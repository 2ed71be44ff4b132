/* A difference that the library computes for the program.  */
// plain: @DIR@/../../support/count-manual.c

#include "check.h"

#include <iterator>
#include <vector>

NOINLINE long
follows_a_move (long value)
{
  long *old = new long[2], *moved = new long[2]; // remark: in a difference of pointers
  old[0] = old[1] = moved[0] = moved[1] = value;
  long *cursor = old + opaque (0) + std::distance (old, moved);
  value = (cursor[opaque (1)] + moved[opaque (0)]) / 2;
  delete[] old;
  delete[] moved;
  return value;
}

NOINLINE long
measures_a_vector (long count)
{
  std::vector<long> items (1); // remark: goes in the frame's region
  items.resize (count);
  return opaque (std::distance (items.begin (), items.end ()));
}

int
main ()
{
  CHECK_CALL (follows_a_move (opaque (7)), 7, 2, 2);
  CHECK_EQUAL (measures_a_vector (opaque (5)), 5);
  return 0;
}
