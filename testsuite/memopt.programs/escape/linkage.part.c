#include "check.h"

void
replaced (long *p)
{
  keep (p);
}

void
gc_free (long *p)
{
  *p = 5;
}
