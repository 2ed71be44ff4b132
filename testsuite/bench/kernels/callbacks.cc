// A closure that is too large for std::function to hold in itself.

#include "kernel.h"

#include <functional>

static APART long
integrate (const std::function<long (long)> &curve)
{
  return curve (0) + 4 * curve (1) + curve (2);
}

static APART long
area (long a, long b, long c)
{
  auto parabola = [a, b, c] (long x) { return (a * x + b) * x + c; };
#ifdef BY_HAND
  return integrate (std::ref (parabola)) / 3;
#else
  return integrate (parabola) / 3;
#endif
}

int
main ()
{
  unsigned state = 1;
  long sum = 0;
  for (int i = 0; i < 10000000; i++)
    sum += area (next_random (&state) % 10, i % 5, 2);
  printf ("%ld\n", sum);
  return 0;
}
