/* Promises and demands, each of which a macro breaks.  */

#include "check.h"

#include <memopt.h>

long *last;

#ifdef POINTS_TO_ITSELF
struct ring
{
  struct ring *next;
};

MEMOPT_NOESCAPE (1) void close_ring (struct ring *cell) { cell->next = cell; }
#endif

MEMOPT_NOESCAPE (1) NOINLINE long look (long *cell)
{
#if defined KEEPS || defined KEEPS_BRIEFLY
  last = cell;
#endif
  long value = opaque (*cell);
#ifdef KEEPS_BRIEFLY
  last = NULL;
#endif
  return value;
}

static NOINLINE long
helper (void)
{
  keep (GC_malloc (8));
  return opaque (1);
}

MEMOPT_NO_HEAP long
demanding (long value)
{
  long *cell = GC_malloc (8);
#if defined ESCAPES
  keep (cell);
#elif defined UNBOUNDED
  cell = GC_malloc (value);
#elif defined CALLS
  value = helper ();
#endif
  *cell = value;
  return opaque (look (cell) + cell[opaque (0)]);
}

long
modelled (void)
{
  return opaque (helper ());
}

#ifdef MISPLACED
MEMOPT_ALLOCATOR (2) void *take (size_t size);
MEMOPT_NOESCAPE (1) void count (int number);
MEMOPT_NO_HEAP int variable;
#endif
