/* A small array in a vector register, on a target that can index one.  */
// remarks: host

#include "check.h"

#ifdef __x86_64__
#define WITH_VECTORS __attribute__ ((noipa, target ("avx2")))
#define HAS_VECTORS __builtin_cpu_supports ("avx2")
#else
#define WITH_VECTORS __attribute__ ((noipa))
#define HAS_VECTORS 1
#endif

struct quad
{
  float v[4];
};

static WITH_VECTORS float
replace (struct quad *to, const struct quad *from, int i, int k, float x)
{
  struct quad q = *from; // remark: kept in a vector register
  q.v[i] = x;
  q.v[0] += 1;
  *to = q;
  return q.v[k];
}

static WITH_VECTORS float
never_read_whole (const struct quad *from, int i, int k, float x)
{
  struct quad q = *from; // never: vector register
  q.v[i] = x;
  return q.v[k];
}

int
main (void)
{
  struct quad from = { { 1, 2, 3, 4 } }, to;
  for (int i = 0; HAS_VECTORS && i < 4; i++)
    for (int k = 0; k < 4; k++)
      {
        int wanted = k == i ? 9 : k + 1;
        CHECK_EQUAL (replace (&to, &from, i, k, 9), wanted + !k);
        CHECK_EQUAL (to.v[k], wanted + !k);
        CHECK_EQUAL (never_read_whole (&from, i, k, 9), wanted);
      }
  return 0;
}
