/* A ray tracer whose vectors are collected objects.  */

#include "kernel.h"

#include <math.h>

struct vector
{
  double x, y, z;
};

#ifdef BY_HAND
typedef struct vector vec;
#define AT(v) (v)
static vec
make (double x, double y, double z)
{
  return (vec){ x, y, z };
}
#else
typedef struct vector *vec;
#define AT(v) (*(v))
static vec
make (double x, double y, double z)
{
  vec v = GC_malloc_atomic (sizeof *v);
  *v = (struct vector){ x, y, z };
  return v;
}
#endif

static vec
minus (vec a, vec b)
{
  return make (AT (a).x - AT (b).x, AT (a).y - AT (b).y, AT (a).z - AT (b).z);
}
static vec
times (vec a, double k)
{
  return make (AT (a).x * k, AT (a).y * k, AT (a).z * k);
}
static double
dot (vec a, vec b)
{
  return AT (a).x * AT (b).x + AT (a).y * AT (b).y + AT (a).z * AT (b).z;
}
static vec
unit (vec a)
{
  return times (a, 1 / sqrt (dot (a, a)));
}

static APART double
shade (vec ray, vec centre, vec light)
{
  double along = dot (ray, centre);
  vec miss = minus (centre, times (ray, along));
  double inside = 1 - dot (miss, miss);
  if (inside < 0)
    return 0;
  vec normal = unit (minus (times (ray, along - sqrt (inside)), centre));
  return fabs (dot (normal, light));
}

int
main (void)
{
  vec light = unit (make (1, 2, -3));
  long total = 0;
  for (int row = -400; row < 400; row++)
    for (int column = -400; column < 400; column++)
      {
        vec ray = unit (make (column, row, 900));
        for (int ball = -1; ball <= 1; ball++)
          total += (long)(255 * shade (ray, make (ball * 1.5, 0, 5), light));
      }
  printf ("%ld\n", total);
  return 0;
}
