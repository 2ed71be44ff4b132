/* Blocks of bounded size become locals, with the right first contents.  */
// arguments: disable=spill
#include "check.h"

struct point
{
  long x, y, z;
};

NOINLINE static long
sum (const struct point *p)
{
  return p->x + p->y + p->z;
}

NOINLINE long
constant_size (long x)
{
  struct point *p = GC_MALLOC (sizeof *p); // remark: becomes a local
  p->x = x;
  return sum (p);
}

NOINLINE long
constant_size_kept (long x)
{
  struct point *p = GC_MALLOC (sizeof *p); // remark: passed to 'keep'
  p->x = x;
  keep (p);
  return sum (p);
}

NOINLINE long
bounded_size (unsigned n)
{
  n = n % 16 + 1;
  long *a = GC_MALLOC (n * sizeof *a); // remark: becomes a local
  a[opaque (0)] = n;
  return a[opaque (0)] + a[opaque (n - 1)] * 100;
}

NOINLINE long
over_the_limit (void)
{
  char *a = GC_MALLOC (1025); // remark: larger than size-limit
  return a[opaque (1024)];
}

NOINLINE long
at_the_limit (void)
{
  char *a = GC_MALLOC (1024); // remark: becomes a local
  return a[opaque (1023)];
}

NOINLINE long
zeroed_every_round (long rounds)
{
  long total = 0;
  for (long i = 0; i < rounds; i++)
    {
      struct point *p = GC_MALLOC (sizeof *p); // remark: becomes a local
      total += sum (p);
      p->y = opaque (7);
      total += sum (p);
    }
  return total;
}

NOINLINE long
two_sites_meet (long which)
{
  long *p = which ? GC_MALLOC (16) : GC_MALLOC_ATOMIC (48);
  p[0] = which + 1;
  return p[opaque (0)];
}

NOINLINE long
other_allocators (void)
{
  long *a = GC_malloc_ignore_off_page (8);        // remark: becomes a local
  long *b = GC_malloc_atomic_ignore_off_page (8); // remark: becomes a local
  b[0] = 4;
  return a[opaque (0)] + b[opaque (0)];
}

void *GC_malloc_kind (size_t, int);

NOINLINE long
normal_kind (void)
{
  long *p = GC_malloc_kind (16, 1); // remark: becomes a local
  return p[opaque (1)];
}

NOINLINE long
uncollectable_kind (void)
{
  long *p = GC_malloc_kind (16, 2); // remark: kind or attributes are special
  return p[opaque (1)];
}

NOINLINE long
alignment (void)
{
  char *odd = GC_MALLOC_ATOMIC (3);  // remark: becomes a local
  char *line = GC_memalign (128, 8); // remark: becomes a local
  line[opaque (0)] = odd[opaque (0)] = 1;
  uintptr_t low_bits = EITHER (16, 2 * sizeof (void *)) - 1;
  return opaque ((uintptr_t)odd & low_bits) + opaque ((uintptr_t)line & 127) + line[opaque (7)];
}

NOINLINE long
unknown_alignment (size_t align)
{
  char *line = GC_memalign (align, 8); // remark: alignment is too large, or not constant
  return line[opaque (0)];
}

NOINLINE static long
same (const void *a, const void *b)
{
  return a == b;
}

NOINLINE long
empty_blocks_differ (long n)
{
  void *a = GC_MALLOC (0), *b = GC_MALLOC (0), *c = GC_MALLOC (n), *d = GC_MALLOC (n);
  return same (a, b) + same (c, d) + same (a, NULL) + same (c, NULL);
}

/* The program forgets the terminator, which Boehm's spare byte forgives.  */
NOINLINE long
spare_byte (const char *text)
{
  char *copy = GC_MALLOC_ATOMIC (opaque (16));
  char *next = GC_MALLOC_ATOMIC (opaque (16));
  next[0] = 'n';
  strcpy (copy, text);
  return next[opaque (0)] + copy[opaque (0)];
}

/* Only the first members of the type are allocated.  */
struct tree
{
  long tag, value;
  struct tree *kids[30];
};

NOINLINE long
smaller_than_its_type (long which)
{
  long *leaf = GC_MALLOC (opaque (16)), *fixed = GC_MALLOC (16);
  struct tree *t = (struct tree *)(which ? fixed : leaf);
  fixed[1] = 1;
  t->value = 2;
  return fixed[1] + leaf[opaque (1)];
}

/* The first block is dead but for its address, which must not be used again.  */
static NOINLINE long
compared_as_numbers (void)
{
  long *first = GC_malloc (64); // remark: becomes a local
  first[opaque (1)] = 1;
  uintptr_t address = (uintptr_t)first;
  long sum = first[opaque (1)];
  long *second = GC_malloc (64); // remark: becomes a local
  second[opaque (1)] = 2;
  return sum + second[opaque (1)] + (address == (uintptr_t)second ? 100 : 0);
}

int
main (void)
{
  CHECK_CALL (compared_as_numbers (), 3, 2, 0);
  CHECK_CALL (constant_size (5), 5, 1, 0);
  CHECK_CALL (constant_size_kept (6), 6, 1, 1);
  CHECK_EQUAL (sum (kept ()), 6);
  CHECK_CALL (bounded_size (opaque (15)), 16, 1, 0);
  CHECK_CALL (over_the_limit (), 0, 1, 1);
  CHECK_CALL (at_the_limit (), 0, 1, 0);
  CHECK_CALL (zeroed_every_round (opaque (100)), 700, 100, 0);
  CHECK_CALL (two_sites_meet (opaque (0)) + two_sites_meet (opaque (1)), 3, 2, 0);
  CHECK_CALL (other_allocators (), 4, 2, 0);
  CHECK_CALL (normal_kind (), 0, 1, 0);
  CHECK_CALL (uncollectable_kind (), 0, 1, 1);
  CHECK_CALL (alignment (), 0, 2, 0);
  CHECK_CALL (unknown_alignment (opaque (32)), 0, 1, 1);
  CHECK_CALL (empty_blocks_differ (opaque (0)), 0, 4, 0);
  CHECK_CALL (spare_byte ("0123456789abcdef"), 'n' + '0', 2, 0);
  CHECK_CALL (smaller_than_its_type (opaque (1)), 2, 2, 0);
}
