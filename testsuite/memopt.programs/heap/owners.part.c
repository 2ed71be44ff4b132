#include "hostile.h"

long
looks_pure (void)
{
  harass ();
  return 0;
}
