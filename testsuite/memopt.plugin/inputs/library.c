/* A function that another library could replace at load time.  */
#include "check.h"

NOINLINE long
exported (const long *p)
{
  return *p;
}

long
caller (void)
{
  return exported (GC_MALLOC (8)) + 1;
}
