/* What "dangling" and "lint" warn of, and what they do not.  */

#include "check.h"

#include <alloca.h>

// NOLINTBEGIN(clang-analyzer-core.*)

struct view
{
  long *cell;
};

static void
point (struct view *view, long *cell)
{
  view->cell = cell;
}

void
dangles (struct view *view)
{
  long lost = 1;
  point (view, &lost);
}

long
does_not (struct view *view)
{
  long found = 1;
  point (view, &found);
  long value = opaque (*view->cell);
  view->cell = NULL;
  return value;
}

void
allocas (long count)
{
  int minus = -4;
  keep (alloca (8));
  for (long i = 0; i < count; i++)
    {
      char row[count];
      keep (row);
      keep (alloca (i));
    }
  if (count)
    keep (alloca (16));
  keep (GC_malloc (minus));
}

// NOLINTEND(clang-analyzer-core.*)
