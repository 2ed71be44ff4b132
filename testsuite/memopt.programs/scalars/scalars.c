/* Locals that are taken apart, and twins that must stay whole.  */
// flags: -Wno-array-bounds
// frame: joined 64 shifted 64 chosen 64 counted 64 fixed_alloca 256

#include "check.h"

#include <alloca.h>

#define ISOLATED __attribute__ ((noipa))

static const unsigned char digits[16] = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16 };

/* The number that has the BYTES of a string in memory.  */
static ISOLATED uint64_t
word_of (const char *bytes)
{
  uint64_t word;
  memcpy (&word, bytes, sizeof word);
  return word;
}

static ISOLATED uint64_t
joined (const unsigned char *from, unsigned char last)
{
  union
  {
    uint64_t all;
    unsigned char byte[8];
  } u;
  memset (&u, 9, sizeof u); // remark: local 'u' is kept in registers
  memcpy (&u, from, 5);
  u.byte[7] = last;
  return u.all;
}

static ISOLATED uint64_t
joined_loosely (const unsigned char *from, size_t count)
{
  uint64_t all = 0;
  memcpy (&all, from, count);
  return all;
}

static ISOLATED uint64_t
shifted (const unsigned char *from)
{
  unsigned char row[12];
  uint64_t result;
  memcpy (row, from, 11); // remark: 'row' is kept in registers
  memmove (row + 1, row, 7);
  memcpy (&result, row, sizeof result);
  return result;
}

struct flags
{
  int low : 3;
  unsigned middle : 9;
  _Bool bit : 1;
  int high : 11;
};

static ISOLATED long
fields (const void *from, void *to, int value)
{
  struct flags f;
  memcpy (&f, from, 3); // remark: 'f' is kept in registers
  long before = f.low * 10000 + f.middle * 10 + f.bit;
  f.middle = value;
  f.high = -value;
  memcpy (to, &f, 3);
  return before;
}

struct padded
{
  char tag;
  float weight;
  double size;
};

/* The padding and the bits of a signalling NaN must come through.  */
static ISOLATED double
carried (const void *from, void *to)
{
  struct padded p;
  memcpy (&p, from, 15); // remark: 'p' is kept in registers
  p.tag++;
  memcpy (to, &p, 15);
  p.size = 1.5;
  return p.size;
}

static ISOLATED long
too_large (const void *from, void *to, void *again)
{
  int64_t many[15];
  memcpy (many, from, 113); // remark: too many registers
  long old = many[1]++;
  memcpy (to, many, 113);
  memcpy (again, many, 113);
  return old;
}

/* The inner local comes free only once the outer one is gone.  */
static ISOLATED long
nested (const void *from, long value)
{
  long inner[2] = { value, 0 }; // remark: 'inner' is kept in
  struct
  {
    unsigned char name[8];
    long *target;
  } outer;
  long other[2] = { 1, 2 };
  if (opaque (value))
    outer.target = inner, outer.name[7] = (unsigned char)opaque (0);
  else
    outer.target = other;
  memcpy (&outer, from, 7);

  outer.target[1] = outer.name[2];
  return inner[0] + inner[1];
}

struct range
{
  long from, to, step;
};

static ISOLATED long
chosen (long a, long b, struct range *out)
{
  struct range up = { a, b, 1 };
  struct range down = { b, a, -1 }; // remark: is kept in registers
  struct range *r = a < b ? &up : &down;
  r->to += 2;
  *out = *r;
  return up.to * 100 + down.to;
}

static ISOLATED long
chosen_with_outsider (long a, struct range *other)
{
  struct range own = { a, a, 1 };
  struct range *r = a < 0 ? other : &own;
  r->to += 2;
  return own.to;
}

static ISOLATED long
swapped (long rounds)
{
  double first[2] = { 1, 0 }, second[2] = { 0, 0 };
  double *now = first, *next = second;
  for (long i = 0; i < rounds; i++)
    {
      double *old = now;
      next[0] = now[0] + now[1], next[1] = now[0]; // remark: selecting
      now = next;
      next = old;
    }
  return (long)first[0] * 10 + (now == first);
}

static ISOLATED long
counted (unsigned bits)
{
  long count[2] = { 0, 0 };
  for (; bits; bits >>= 1)
    count[bits & 1]++; // remark: indexed by selecting a value
  return count[0] * 10 + count[1];
}

static ISOLATED long
counted_by_three (unsigned number)
{
  long count[3] = { 0, 0, 0 };
  for (; number; number /= 3)
    count[number % 3]++;
  return count[0] * 100 + count[1] * 10 + count[2];
}

static ISOLATED long
work (long *block, long i)
{
  block[i & 7] = i;
  return block[i & 7];
}

static ISOLATED long
fixed_alloca (long i)
{
  long sum = 0;
  if (i & 1)
    sum = work (alloca (64), i); // remark: 64-byte block*a local variable
  for (long k = 0; k < i; k++)
    {
      size_t length = 12;
      long row[length]; // remark: becomes a local variable
      sum += work (row, k);
    }
  return sum;
}

static ISOLATED long
chained_allocas (long count)
{
  long *last = NULL, sum = 0;
  for (long i = 0; i < count; i++)
    {
      long *next = alloca (16); // remark: each round of a loop
      next[0] = i;
      next[1] = (long)last;
      last = next;
    }
  for (; last; last = (long *)last[1])
    sum += last[0];
  return sum;
}

static ISOLATED long
rare_alloca (long depth)
{
  if (depth == 0)
    return work (alloca (512), 3); // remark: the function may be recursive
  return opaque (rare_alloca (depth - 1)) + 1;
}

struct message
{
  int kind, value;
  long more[16];
};

static ISOLATED long
short_alloca (void)
{
  void *block = alloca (2 * sizeof (int)); // remark: through a larger type
  struct message *message = block;
  message->kind = 0;
  keep (message);
  struct message *same = kept ();
  message->value = 1;
  same->value = 2;
  return message->value;
}

static void
check_bytes (void)
{
  CHECK (joined (digits, 42) == word_of ("\1\2\3\4\5\11\11*"));
  CHECK (joined_loosely (digits, 3) == word_of ("\1\2\3\0\0\0\0\0"));
  CHECK (shifted (digits) == word_of ("\1\1\2\3\4\5\6\7"));

  struct flags in = { -3, 300, 1, 5 }, out = { 0, 0, 0, 0 };
  CHECK_EQUAL (fields (&in, &out, 77), -30000 + 3001);
  CHECK (out.low == -3 && out.middle == 77 && out.bit && out.high == -77);

  unsigned char from[17] = "a123\x7f\x81\x81\x7f--------", to[16] = "";
  CHECK (carried (from, to) == 1.5);
  CHECK (to[0] == 'b' && memcmp (to + 1, from + 1, 14) == 0 && !to[15]);

  int64_t many[3][15] = { { 4, 5, 6 } };
  CHECK_EQUAL (too_large (many[0], many[1], many[2]), 5);
  CHECK_EQUAL (many[1][1] * 10 + many[2][2], 66);
  CHECK_EQUAL (nested (digits, 40), 43);
}

/* GCC holds these in a pair of registers.  */
struct value
{
  unsigned char kind, flags;
#if __SIZEOF_POINTER__ == 8
  unsigned short offset;
  int size;
#else
  short size;
#endif
  union
  {
    int *count;
    long number;
  } as;
};

static inline struct value
shared (struct value value)
{
  if (value.kind == 1)
    ++*value.as.count;
  return value;
}

static ISOLATED struct value
touched (struct value value)
{
  value.size++;
  return value;
}

static ISOLATED struct value
copied_whole (const struct value *from)
{
  struct value copy = *from; // never: scalarize
  return touched (shared (copy));
}

int
main (void)
{
  check_bytes ();
  int count = 1;
  struct value value = copied_whole (&(struct value){ .kind = 1, .size = 4, .as.count = &count });
  CHECK (value.size == 5 && *value.as.count == 2);
  struct range r;
  CHECK_EQUAL (chosen (1, 5, &r), 701);
  CHECK (r.from == 1 && r.to == 7 && r.step == 1);
  CHECK_EQUAL (chosen (5, 1, &r), 107);
  CHECK (r.from == 1 && r.to == 7 && r.step == -1);
  CHECK_EQUAL (chosen_with_outsider (3, &r), 5);
  CHECK_EQUAL (chosen_with_outsider (-3, &r) + r.to, 6);
  CHECK_EQUAL (swapped (6), 131);
  CHECK_EQUAL (swapped (5), 50);
  CHECK_EQUAL (counted (0x1b), 14);
  CHECK_EQUAL (counted_by_three (2 * 27 + 2 * 9 + 1), 112);
  CHECK_EQUAL (fixed_alloca (5), 15);
  CHECK_EQUAL (chained_allocas (5), 10);
  CHECK_EQUAL (rare_alloca (4), 7);
  CHECK_EQUAL (short_alloca (), 2);
  return 0;
}
