/* The budget, recursion, tail calls and setjmp.  */
// arguments: disable=spill
// flags: -foptimize-sibling-calls
#include "check.h"

#include <setjmp.h>

NOINLINE static long
touch (char *p)
{
  return ++p[opaque (5)];
}

NOINLINE long
hottest_first (long rounds)
{
  char *once = GC_MALLOC (800); // remark: frame-budget is spent
  for (long i = 0; i < rounds; i++)
    once[5] = (char)(once[5] + touch (GC_MALLOC (800))); // remark: becomes a local
  return opaque (touch (once));
}

NOINLINE long
one_after_another (void)
{
  long first = touch (GC_MALLOC (800));  // remark: becomes a local
  long second = touch (GC_MALLOC (800)); // remark: becomes a local
  return first + second;
}

NOINLINE long
recursive (long depth)
{
  char *small = GC_MALLOC (48);  // remark: becomes a local
  char *large = GC_MALLOC (200); // remark: the function may be recursive
  long here = touch (small) + touch (large);
  return (depth ? opaque (recursive (depth - 1)) : 0) + here + small[5] + large[5];
}

NOINLINE long pong (long n, long total);

NOINLINE long
ping (long n, long total)
{
  total += touch (GC_MALLOC (16)); // remark: becomes a local
  return n ? pong (n - 1, total) : total;
}

NOINLINE long
pong (long n, long total)
{
  return ping (n, total);
}

NOINLINE long tock (long n, const char *previous);

NOINLINE long
tick (long n, const char *previous)
{
  char *count = GC_MALLOC (8); // remark: it would cost a tail call
  count[opaque (0)] = (char)(previous[0] ^ 1);
  return n ? tock (n - 1, count) : count[0];
}

NOINLINE long
tock (long n, const char *previous)
{
  return tick (n, previous);
}

static jmp_buf again;

NOINLINE long
executed_twice (void)
{
  long *volatile first = NULL;
  setjmp (again);
  long *p = GC_MALLOC (8); // remark: goes in the frame's region
  *p = first ? 2 : 1;
  if (first)
    return *first * 10 + *p;
  first = p;
  longjmp (again, 1);
}

NOINLINE static long *
boxed (long value)
{
  long *p = GC_MALLOC (sizeof *p);
  *p = value;
  return p;
}

#define STIR(x) ((x) = ((x) ^ (x) >> 5) * 33)
#define STIR4(x) (STIR (x), STIR (x), STIR (x), STIR (x))
#define STIR16(x) (STIR4 (x), STIR4 (x), STIR4 (x), STIR4 (x))

/* So much arithmetic follows the first call that it might be a tail call.  */
NOINLINE long
not_a_tail_call (unsigned long bits, long rounds)
{
  for (long i = 0; i < rounds; i++)
    {
      keep (NULL);
      STIR16 (bits), STIR16 (bits);
      bits = *boxed ((long)bits + 1) - bits;
    }
  return (long)bits;
}

struct cursor
{
  long *count;
};

/* The last call is given the address of a local, so it never was a tail call.  */
NOINLINE void
count_down (const struct cursor *from, long *result)
{
  struct cursor next = { GC_MALLOC (8) }; // remark: becomes a local
  *next.count = *from->count - 1;
  ++*result;
  if (*next.count)
    count_down (&next, result);
}

int
main (void)
{
  CHECK_CALL (hottest_first (opaque (20)), 21, 21, 1);
  CHECK_CALL (one_after_another (), 2, 2, 0);
  CHECK_CALL (recursive (opaque (9)), 40, 20, 10);
  long jumps = opaque (EITHER (1000000, 100));
  CHECK_CALL (ping (jumps, 0), jumps + 1, jumps + 1, 0);
  CHECK_CALL (tick (jumps, ""), 1, jumps + 1, jumps + 1);
  CHECK_CALL (executed_twice (), 12, 2, 0);
  CHECK_CALL (not_a_tail_call (1, opaque (5)), 1, 5, 0);
  long steps = 0, start = 5;
  CHECK_CALL ((count_down (&(struct cursor){ &start }, &steps), steps), 5, 5, 0);
}
