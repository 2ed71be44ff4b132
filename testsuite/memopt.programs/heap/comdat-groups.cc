/* COMDAT groups and named sections stay valid.  */
// plain: @DIR@/comdat-groups.part.cc
#include "comdat-groups.part.h"
#include "check.h"

static int
descending (const void *a, const void *b)
{
  return (int)(*(const long *)b - *(const long *)a);
}

/* Only one template uses these two, so GCC makes them private to its group.  */
NOINLINE static long *
ranked (long a, long b)
{
  long *pair = (long *)GC_MALLOC (2 * sizeof *pair);
  pair[0] = a, pair[1] = b;
  qsort (pair, 2, sizeof *pair, descending);
  return pair;
}

template <class Number>
NOINLINE Number
larger (Number a, Number b)
{
  return ranked (a, b)[0]; // remark: frame's region
}

#define IN_SECTION inline NOINLINE __attribute__ ((section (".text.near")))

IN_SECTION long
first_of (const long *pair)
{
  return pair[opaque (0)];
}

IN_SECTION long
neighbour (long value)
{
  return opaque (value) + 1;
}

inline NOINLINE long
second_of (const long *pair)
{
  return pair[opaque (1)];
}

NOINLINE long
through_a_section (long value)
{
  long *pair = (long *)GC_MALLOC (2 * sizeof *pair); // remark: the linker may replace
  pair[0] = value;
  return first_of (pair) + neighbour (value);
}

NOINLINE long
through_no_section (long value)
{
  long *pair = (long *)GC_MALLOC (2 * sizeof *pair); // remark: becomes a local
  pair[1] = value;
  return second_of (pair) + 1;
}

NOINLINE long
through_assembly (long value)
{
  long *cell = (long *)GC_MALLOC (sizeof *cell); // remark: the linker may replace
  *cell = value;
  return probed (cell) + 1;
}

int
main ()
{
  CHECK_CALL (through_assembly (opaque (2)), 3, 1, 1);
  CHECK_CALL (larger (opaque (3), opaque (8)), 8, 1, 0);
  CHECK_EQUAL (through_a_section (opaque (2)), 5);
  CHECK_CALL (through_no_section (opaque (2)), 3, 1, 0);
}
