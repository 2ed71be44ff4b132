#include "comdat-groups.part.h"

long
probed_elsewhere (const long *cell)
{
  return probed (cell);
}
