#define TRACING
#include "local-binding.part.h"

long
from_the_other_unit ()
{
  static const long value = 4;
  return outer (&value);
}
