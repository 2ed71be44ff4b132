/* Blocks that are carried round a loop take turns in the halves of a region, unless the pointers
   to them are hard to recognize.  */
// plain: @DIR@/../../support/count-manual.c

#include "check.h"

// The blocks leak, as collected ones would.
// NOLINTBEGIN(clang-analyzer-unix.Malloc)

#define VISIBLE __attribute__ ((noinline, noclone))

struct pair
{
  long a, b;
};

/* This goes wrong if TO is FROM.  */
static VISIBLE void
advance (struct pair *to, const struct pair *from)
{
  to->a = from->b;
  to->b = from->a + from->b;
}

static NOINLINE long
plain (long rounds)
{
  static const struct pair first = { 0, 1 };
  const struct pair *last = &first;
  for (long i = 0; i < rounds; i++)
    {
      struct pair *next = malloc (sizeof *next); // remark: takes turns
      advance (next, last);
      last = next;
    }
  return last->a;
}

static void *
inverted (const void *pointer)
{
  return (void *)~(uintptr_t)pointer;
}

static NOINLINE long
hidden_by_arithmetic (long rounds)
{
  static const struct pair first = { 0, 1 };
  void *last = inverted (&first);
  for (long i = 0; i < rounds; i++)
    {
      struct pair *next = malloc (sizeof *next); // never: recycle
      advance (next, inverted (last));
      last = inverted (next);
    }
  return ((struct pair *)inverted (last))->a;
}

/* A 64-bit address leaves its top byte free for a tag.  */
union boxed
{
  const struct pair *pointer;
  unsigned char bytes[8];
};

#define TOP_BYTE (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ && sizeof (void *) == 8 ? 0 : 7)

static VISIBLE void
box (union boxed *to, const struct pair *pointer)
{
  to->pointer = pointer;
  to->bytes[TOP_BYTE] = 0x7F;
}

static VISIBLE const struct pair *
unbox (const union boxed *from)
{
  union boxed copy = { from->pointer };
  copy.bytes[TOP_BYTE] = opaque (0);
  return copy.pointer;
}

static NOINLINE long
tagged_in_memory (long rounds)
{
  static const struct pair first = { 0, 1 };
  union boxed last;
  box (&last, &first);
  for (long i = 0; i < rounds; i++)
    {
      struct pair *next = malloc (sizeof *next); // remark: takes turns
      advance (next, unbox (&last));
      box (&last, next);
    }
  return unbox (&last)->a;
}

/* The table would hold its half for good.  */
static NOINLINE long
beside_a_table (long rounds)
{
  static const struct pair first = { 0, 1 };
  const struct pair *last = &first;
  long *table = calloc (opaque (4), sizeof *table);
  for (long i = 0; i < rounds; i++)
    {
      struct pair *next = malloc (sizeof *next); // remark: region of its loop's own
      advance (next, last);
      table[next->a % 4]++;
      last = next;
    }
  return last->a + table[0];
}

/* Here the table leads to the loop's blocks.  */
static NOINLINE long
kept_in_a_table (long rounds)
{
  static const struct pair first = { 0, 1 };
  const struct pair *last = &first, **table = calloc (rounds, sizeof (struct pair *));
  for (long i = 0; i < rounds; i++)
    {
      struct pair *next = malloc (sizeof *next); // never: recycle
      advance (next, last);
      table[i] = last = next;
    }
  return table[opaque (9)]->a;
}

// NOLINTEND(clang-analyzer-unix.Malloc)

int
main (void)
{
  CHECK_CALL (plain (opaque (40)), 102334155, 40, 0);
  CHECK_CALL (beside_a_table (opaque (40)), 102334155 + 6, 41, 0);
  CHECK_EQUAL (kept_in_a_table (opaque (40)), 55);
  CHECK_EQUAL (hidden_by_arithmetic (opaque (40)), 102334155);
  CHECK_EQUAL (tagged_in_memory (opaque (40)), 102334155);
}
