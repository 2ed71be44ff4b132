#include "check.h"

NOINLINE inline long
inner (const long *p)
{
#ifdef TRACING
  keep (p);
#endif
  return *p;
}

NOINLINE inline long
outer (const long *p)
{
  return inner (p) * 2;
}

long from_the_other_unit ();
