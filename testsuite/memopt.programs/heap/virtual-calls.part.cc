#include "virtual-calls.part.h"

struct Keeper : Shape
{
  long
  hit (Ray *ray) override
  {
    keep (ray);
    return 0;
  }
};

Shape *
new_keeper ()
{
  return new Keeper;
}
