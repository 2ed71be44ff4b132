/* Blocks that escape on some paths move to the heap there.  */
#include "check.h"

struct key
{
  long a, b;
};

NOINLINE static long
total (const struct key *k)
{
  return k->a + k->b;
}

NOINLINE long
rarely_kept (long a)
{
  struct key *k = GC_MALLOC (sizeof *k); // remark: until it escapes
  k->a = a;
  long *b = &k->b;
  if (total (k) == 7)
    keep (k);
  *b = 10;
  return opaque (k->a + k->b);
}

/* The second escape may be the first, and then unseen code has not run; but that takes more than dominance to tell.  */
NOINLINE long
kept_twice (long a)
{
  struct key *k = GC_MALLOC (sizeof *k); // remark: stays on the heap
  k->a = a;
  const void *first = NULL;
  if (__builtin_expect (a & 1, 0))
    {
      keep (k);
      first = kept ();
    }
  if (__builtin_expect (a & 2, 0))
    keep (k);
  return k->a + (first == kept () ? 100 : 0);
}

NOINLINE struct key *
rarely_returned (long a)
{
  struct key *k = GC_MALLOC (sizeof *k); // remark: until it escapes
  k->a = a;
  return __builtin_expect (total (k) == 7, 0) ? k : NULL;
}

/* It escapes on an edge, where it also dies as far as the slot goes.  */
NOINLINE struct key *
returned_after_a_call (long a)
{
  struct key *k = GC_MALLOC (sizeof *k); // remark: until it escapes
  k->a = a;
  struct key *result = __builtin_expect (total (k) == 7, 0) ? k : NULL;
  opaque (0);
  return result;
}

NOINLINE long
failure_is_handled (long a)
{
  struct key *k = GC_MALLOC (sizeof *k); // remark: passed to 'keep'
  if (!k)
    return -1;
  k->a = a;
  if (total (k) == 7)
    keep (k);
  return opaque (k->a);
}

NOINLINE long
failure_is_passed_on (long a)
{
  struct key *k = GC_MALLOC (sizeof *k); // remark: until it escapes
  if (a == 7)
    {
      keep (k);
      return opaque (0);
    }
  k->a = a;
  return opaque (total (k));
}

__attribute__ ((noinline, noclone)) static long
initialize (struct key *k, long a)
{
  if (!k)
    return -1;
  k->a = a;
  return 0;
}

NOINLINE long
failure_is_handled_by_a_callee (long a)
{
  struct key *k = GC_MALLOC (sizeof *k); // remark: stays on the heap
  if (initialize (k, a))
    return -1;
  if (a == 7)
    keep (k);
  return opaque (k->a);
}

__attribute__ ((noinline, noclone)) static int
is_same (const struct key *k, const struct key *l)
{
  return k == l;
}

NOINLINE long
failure_is_found_by_comparing (long a, const struct key *none)
{
  struct key *k = GC_MALLOC (sizeof *k); // remark: stays on the heap
  if (is_same (k, none))
    return -1;
  k->a = a;
  if (a == 7)
    keep (k);
  return opaque (k->a);
}

/* Return how many allocations are made in what might be a critical section.  */
NOINLINE long
two_published_under_a_lock (long a)
{
  struct key *k = GC_MALLOC (sizeof *k); // remark: stays on the heap
  struct key *l = GC_MALLOC (sizeof *l); // remark: stays on the heap
  k->a = l->b = a;
  if (__builtin_expect (a != 7, 1))
    return opaque (total (k) - total (l));
  long before = allocations ();
  if (opaque (0))
    scribble ();
  keep (k);
  keep (l);
  return allocations () - before;
}

NOINLINE static long
low_bits (const struct key *k)
{
  return (long)((uintptr_t)k & 0xFF0);
}

NOINLINE long
address_is_observed (long a)
{
  struct key *k = GC_MALLOC (sizeof *k); // remark: stays on the heap
  long before = low_bits (k);
  if (a == 7)
    keep (k);
  return a == 7 && before == (long)((uintptr_t)kept () & 0xFF0);
}

NOINLINE struct key
read_after_the_last_call (long a)
{
  struct key *k = GC_MALLOC (sizeof *k); // remark: until it escapes
  if (__builtin_expect (a == 7, 0))
    keep (k);
  k->a = a;
  scribble ();
  return (struct key){ k->b, k->a };
}

NOINLINE static long
precedes (const void *p, const void *q)
{
  return (uintptr_t)p < (uintptr_t)q;
}

NOINLINE long
address_is_ordered (const void *other, long a)
{
  struct key *k = GC_MALLOC (sizeof *k); // remark: stays on the heap
  long before = precedes (k, other);
  if (a == 7)
    keep (k);
  return before + precedes (other, k);
}

/* Each of these tells, without keeping K, whether it comes before OTHER, or is OTHER.  */

__attribute__ ((noinline, noclone)) static long
first_precedes (const struct key *const pair[2])
{
  return (uintptr_t)pair[0] < (uintptr_t)pair[1];
}

NOINLINE static long
by_reference (const struct key *k, const struct key *other)
{
  const struct key *pair[] = { k, other };
  return first_precedes (pair);
}

NOINLINE static long
by_bytes (const struct key *k, const struct key *other)
{
  const struct key *pair[] = { k, other };
  return memcmp (pair, pair + 1, opaque (sizeof *pair)) < 0;
}

NOINLINE static long
by_least (const struct key *k, const struct key *other)
{
  return (k < other ? k : other)->a;
}

NOINLINE static long
by_distance (const struct key *k, const struct key *other)
{
  return (const char *)k - (const char *)other;
}

#define ASK_TWICE(question)                                                                                                      \
  NOINLINE long asked_##question (const struct key *other, long a)                                                               \
  {                                                                                                                              \
    struct key *k = GC_MALLOC (sizeof *k);                                                                                       \
    k->a = a;                                                                                                                    \
    long before = question (k, other);                                                                                           \
    if (__builtin_expect (a != 7, 1))                                                                                            \
      return before;                                                                                                             \
    keep (k);                                                                                                                    \
    return before == question (kept (), other);                                                                                  \
  }

ASK_TWICE (by_reference)
ASK_TWICE (by_bytes)
ASK_TWICE (by_least)
ASK_TWICE (by_distance)

/* A block that has not escaped must be on the heap too, since its address may be asked about.  */
static void
check_questions (void)
{
  long (*const askers[]) (const struct key *, long) = { asked_by_reference, asked_by_bytes, asked_by_least, asked_by_distance };
  const struct key other = { 0, 0 };
  for (int i = 0; i < 4; i++)
    {
      CHECK_CALL (askers[i](&other, opaque (7)), 1, 1, 1);
      CHECK_CALL ((opaque (askers[i](&other, opaque (1))), 0), 0, 1, 1);
    }
}

/* What a callee in another partition touches is not known.  */
#ifdef PARTITIONED
#define ACROSS_TOTAL 1
#else
#define ACROSS_TOTAL 0
#endif

int
main (void)
{
  check_questions ();
  CHECK_CALL (rarely_kept (opaque (1)), 11, 1, ACROSS_TOTAL);
  CHECK_CALL (rarely_kept (opaque (7)), 17, 1, 1);
  CHECK_EQUAL (total (kept ()), 17);
  CHECK_CALL (kept_twice (opaque (0)), 0, 1, 1);
  CHECK_CALL (kept_twice (opaque (3)), 103, 1, 1);
  CHECK_CALL ((keep (rarely_returned (opaque (1))), kept () == NULL), 1, 1, ACROSS_TOTAL);
  CHECK_CALL ((keep (rarely_returned (opaque (7))), 0), 0, 1, 1);
  CHECK_EQUAL (total (kept ()), 7);
  CHECK_EQUAL (total (returned_after_a_call (opaque (7))), 7);
  CHECK_CALL (failure_is_handled (opaque (1)), 1, 1, 1);
  CHECK_CALL (failure_is_passed_on (opaque (1)), 1, 1, 0);
  refuse_allocations (1);
  CHECK_CALL (failure_is_passed_on (opaque (7)), 0, 1, 1);
  CHECK_CALL (failure_is_handled_by_a_callee (opaque (7)), -1, 1, 1);
  CHECK_CALL (failure_is_found_by_comparing (opaque (7), kept ()), -1, 1, 1);
  refuse_allocations (0);
  CHECK (kept () == NULL);
  CHECK_CALL (two_published_under_a_lock (opaque (1)), 0, 2, 2);
  CHECK_CALL (two_published_under_a_lock (opaque (7)), 0, 2, 2);
  CHECK_CALL (address_is_observed (opaque (7)), 1, 1, 1);
  CHECK_CALL (read_after_the_last_call (opaque (5)).b, 5, 1, 0);
  CHECK_CALL (address_is_ordered (&(char){ 0 }, opaque (7)), 1, 1, 1);
}
