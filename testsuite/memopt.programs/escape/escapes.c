/* Ways out that do not look like a store to a global, each beside a twin that
   goes nowhere.  */
#include "check.h"

#include <stdarg.h>

struct box
{
  long tag;
  long *item;
};
static struct box shelf;
static uintptr_t hidden;

static inline __attribute__ ((always_inline)) long *
number (long value)
{
  long *p = GC_MALLOC (sizeof *p);
  *p = value;
  return p;
}

NOINLINE long
through_an_integer (void)
{
  hidden = (uintptr_t)number (1) ^ 0xFF;
  return 0;
}

NOINLINE long
in_a_local_integer (void)
{
  uintptr_t tagged = (uintptr_t)number (2) | (opaque (1) & 1);
  return *(long *)(tagged & ~(uintptr_t)1);
}

NOINLINE long
as_a_difference_of_integers (void)
{
  hidden = (uintptr_t)number (3) - (uintptr_t)&shelf;
  return 0;
}

NOINLINE long
as_a_difference_of_pointers (void)
{
  long *p = number (4);
  hidden = p + opaque (1) - p;
  return p[opaque (0)];
}

NOINLINE long
one_past_the_end (void)
{
  shelf.item = number (5) + 1;
  return 0;
}

NOINLINE static void
copy_by_bytes (void *to, const void *from, size_t n)
{
  for (size_t i = 0; i < n; i++)
    ((volatile char *)to)[i] = ((const char *)from)[opaque ((long)i)];
}

NOINLINE long
a_byte_at_a_time (void)
{
  struct box box = { 0, number (6) };
  copy_by_bytes (&shelf, &box, sizeof box);
  return 0;
}

NOINLINE static void
copy_box (struct box *to, const struct box *from)
{
  memcpy (to, from, opaque (sizeof *to));
}

NOINLINE long
copied_to_a_global (void)
{
  struct box box = { 0, number (7) };
  copy_box (&shelf, &box);
  return 0;
}

NOINLINE long
copied_to_a_local (void)
{
  struct box box = { 0, number (8) }, copy;
  copy_box (&copy, &box);
  return *copy.item;
}

union pun
{
  long *pointer;
  double real;
};
static double disguised;

NOINLINE static double
as_real (const union pun *pun)
{
  return pun->real;
}

NOINLINE long
inside_a_double (void)
{
  union pun pun = { number (9) };
  disguised = as_real (&pun);
  return 0;
}

NOINLINE static long
last_of (int keeping, ...)
{
  va_list list;
  va_start (list, keeping);
  long *p = va_arg (list, long *);
  va_end (list);
  return *p + keeping;
}

NOINLINE static void
shelve_last (__attribute__ ((unused)) int count, ...)
{
  va_list list;
  va_start (list, count);
  shelf.item = va_arg (list, long *);
  va_end (list);
}

NOINLINE long
read_from_varargs (void)
{
  return last_of (0, number (10));
}

NOINLINE long
kept_from_varargs (void)
{
  shelve_last (1, number (11));
  return 0;
}

NOINLINE long
through_assembly (void)
{
  long *p = number (12), *q;
  __asm__("" : "=r"(q) : "0"(p));
  shelf.item = q;
  return 0;
}

NOINLINE long
only_kept_reachable (void)
{
  long *p = number (13), value = p[opaque (0)];
  GC_reachable_here (p);
  return value;
}

static char address[32];

NOINLINE long
printed_address (void)
{
  long *p = number (14);
  keep (NULL);
  snprintf (address, sizeof address, "%p", (void *)p);
  return 0;
}

struct two
{
  long *stays, *leaves;
};

NOINLINE static void
shelve_second (const struct two *two)
{
  shelf.item = two->leaves;
}

NOINLINE long
one_field_of_two (void)
{
  struct two *two = GC_MALLOC (sizeof *two); // remark: does not escape
  two->stays = GC_MALLOC (8);                // remark: does not escape
  two->leaves = GC_MALLOC (8);               // remark: stored in the global 'shelf'
  *two->leaves = 15;
  shelve_second (two);
  return two->stays[opaque (0)];
}

NOINLINE long
holder_escapes_later (void)
{
  struct box *box = GC_MALLOC (sizeof *box); // remark: it is passed to 'keep'
  long *item = GC_MALLOC (8);                // remark: what holds it is passed to 'keep'
  *item = 16;
  box->item = item; // remark:   stored in another object
  keep (box);       // remark:   passed to 'keep', whose body is not visible
  return 0;
}

/* The two arguments are one, so what goes in by A comes out by B.  */
NOINLINE static void
cross (struct box **a, struct box **b, long *item)
{
  struct box *fresh = GC_MALLOC (sizeof *fresh);
  *a = fresh;
  (*b)->item = item;
  shelf.item = fresh->item;
}

NOINLINE long
through_aliased_arguments (void)
{
  struct box *box = NULL, **volatile other = &box;
  cross (&box, other, number (17));
  return 0;
}

NOINLINE static long pong (long *p, long n);
NOINLINE static long
ping (long *p, long n)
{
  return n ? pong (p, n - 1) * opaque (1) : *p;
}
NOINLINE static long
pong (long *p, long n)
{
  return ping (p, n) * opaque (1);
}

NOINLINE long
round_a_cycle (void)
{
  return opaque (ping (number (18), opaque (3)));
}

NOINLINE static long tock (long *p, long *q, long n);
NOINLINE static long
tick (long *p, long *q, long n)
{
  if (!n)
    shelf.item = p;
  return n ? tock (q, p, n - 1) * opaque (1) : 0;
}
NOINLINE static long
tock (long *p, long *q, long n)
{
  return tick (p, q, n) * opaque (1);
}

NOINLINE long
out_of_a_cycle (void)
{
  return opaque (tick (NULL, number (19), opaque (3)));
}

int
main (void)
{
  GC_disable ();
  CHECK_CALL (through_an_integer (), 0, 1, 1);
  CHECK_EQUAL (*(long *)(hidden ^ 0xFF), 1);
  CHECK_CALL (in_a_local_integer (), 2, 1, 0);
  CHECK_CALL (as_a_difference_of_integers (), 0, 1, 1);
  CHECK_EQUAL (*(long *)opaque (hidden + (uintptr_t)&shelf), 3);
  CHECK_CALL (as_a_difference_of_pointers (), 4, 1, 0);
  CHECK_CALL (one_past_the_end (), 0, 1, 1);
  CHECK_EQUAL (shelf.item[-1], 5);
  CHECK_CALL (a_byte_at_a_time (), 0, 1, 1);
  CHECK_EQUAL (*shelf.item, 6);
  CHECK_CALL (copied_to_a_global (), 0, 1, 1);
  CHECK_EQUAL (*shelf.item, 7);
  CHECK_CALL (copied_to_a_local (), 8, 1, 0);
  CHECK_CALL (inside_a_double (), 0, 1, 1);
  CHECK_EQUAL (*(union pun){ .real = disguised }.pointer, 9);
  CHECK_CALL (read_from_varargs (), 10, 1, 0);
  CHECK_CALL (kept_from_varargs (), 0, 1, 1);
  CHECK_EQUAL (*shelf.item, 11);
  CHECK_CALL (through_assembly (), 0, 1, 1);
  CHECK_EQUAL (*shelf.item, 12);
  CHECK_CALL (only_kept_reachable (), 13, 1, 0);
  CHECK_CALL (printed_address (), 0, 1, 1);
  CHECK_EQUAL (*(long *)strtoul (address, NULL, 16), 14);
  CHECK_CALL (one_field_of_two (), 0, 3, 1);
  CHECK_EQUAL (*shelf.item, 15);
  CHECK_CALL (holder_escapes_later (), 0, 2, 2);
  CHECK_EQUAL (*((struct box *)kept ())->item, 16);
  through_aliased_arguments ();
  scribble ();
  CHECK_EQUAL (*shelf.item, 17);
  CHECK_CALL (round_a_cycle (), 18, 1, 0);
  CHECK_CALL (out_of_a_cycle (), 0, 1, 1);
  CHECK_EQUAL (*shelf.item, 19);
}
