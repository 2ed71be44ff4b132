/* A result whose member is the result of another call.  */

#include "check.h"

struct grid
{
  long cells[64];
};

struct world
{
  long age;
  struct grid grid;
};

NOINLINE static struct grid
blank (long seed)
{
  struct grid grid;
  for (int i = 0; i < 64; i++)
    grid.cells[i] = seed + i;
  return grid;
}

NOINLINE struct world
begin (long age)
{
  struct world world;
  world.age = age;
  world.grid = blank (age);
  return world; // remark: is built in the caller's slot
}

NOINLINE struct world
begin_and_show (long age)
{
  struct world world;
  world.grid = blank (age);
  keep (&world);
  world.age = kept () == &world;
  return world; // never: result
}

int
main (void)
{
  CHECK_EQUAL (begin (opaque (3)).grid.cells[opaque (7)] + begin_and_show (opaque (3)).age, 11);
  return 0;
}
