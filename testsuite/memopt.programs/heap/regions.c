/* Blocks of unknown size or number come from the frame's region, and from the
   collector when that is full.  */
// arguments: disable=spill
#include "check.h"

struct node
{
  struct node *next;
  long value;
};

NOINLINE long
unknown_size (size_t n)
{
  long *a = GC_MALLOC (n * sizeof *a); // remark: goes in the frame's region
  if (!a)
    return -1;
  a[opaque (0)] += 3;
  return a[opaque (0)] + a[opaque (n - 1)];
}

NOINLINE long
list (long n)
{
  struct node *head = NULL;
  for (long i = 1; i <= n; i++)
    {
      struct node *node = GC_MALLOC (sizeof *node); // remark: goes in the frame's region
      *node = (struct node){ head, i };
      head = node;
    }
  long total = 0;
  for (; head; head = head->next)
    total += head->value;
  return total;
}

NOINLINE long
emptied_each_round (long rounds)
{
  long total = 0;
  for (long i = 0; i < rounds; i++)
    {
      long *a = GC_MALLOC (opaque (400)); // remark: goes in the frame's region
      total += ++a[opaque (49)];
    }
  return total;
}

NOINLINE long
outlived_by_another (long rounds)
{
  long *totals = GC_MALLOC (opaque (32));
  for (long i = 0; i < rounds; i++)
    {
      long *a = GC_MALLOC (opaque (200));
      totals[opaque (3)] += ++a[opaque (3)];
    }
  return totals[opaque (3)];
}

NOINLINE long
previous_round_in_memory (long rounds)
{
  long *last[2] = { NULL, NULL }, total = 0;
  for (long i = 0; i < rounds; i++)
    {
      long *p = GC_MALLOC (8); // remark: goes in the frame's region
      *p = i;
      last[opaque (i & 1)] = p;
      if (i)
        total = total * 10 + *last[opaque (~i & 1)];
    }
  return total;
}

/* An object of the loop is made while an older one of the function grows.  */
NOINLINE long
outer_list_inner_scratch (long rounds)
{
  struct node *head = NULL;
  for (long i = 1; i <= rounds; i++)
    {
      long *scratch = GC_MALLOC (opaque (16));
      scratch[opaque (0)] = 2 * i;
      struct node *node = GC_MALLOC (sizeof *node);
      *node = (struct node){ head, scratch[opaque (0)] / 2 };
      head = node;
    }
  long total = 0;
  for (; head; head = head->next)
    total = total * 10 + head->value;
  return total;
}

NOINLINE long
strings (const char *text)
{
  char *whole = GC_STRDUP (text);    // remark: goes in the frame's region
  char *part = GC_STRNDUP (text, 2); // remark: goes in the frame's region
  whole[0] = 'x';
  return (long)strlen (whole) * 10 + (long)strlen (part) + (part[0] != text[0]);
}

NOINLINE long
no_string (const char *text)
{
  const char *copy = GC_STRDUP (text);
  return copy ? copy[opaque (0)] : -1;
}

struct pair
{
  long a, b;
};

NOINLINE static struct pair *
step (const struct pair *p)
{
  struct pair *next = GC_MALLOC (sizeof *next);
  next->a = p->b;
  next->b = (p->a + p->b) % 1000;
  return next;
}

NOINLINE long
carried_round_the_loop (long rounds)
{
  struct pair *p = GC_MALLOC (sizeof *p);
  p->b = 1;
  for (long i = 0; i < rounds; i++)
    p = step (p); // remark: goes in the frame's region
  return p->a;
}

struct number
{
  long *digits;
};

NOINLINE static struct number *
successor (const struct number *n)
{
  long *digits = GC_MALLOC (opaque (16));
  struct number *next = GC_MALLOC (sizeof *next);
  digits[1] = n ? n->digits[1] + 1 : 1;
  next->digits = digits;
  return next;
}

NOINLINE long
carried_with_its_buffer (long rounds)
{
  struct number *n = NULL;
  do
    n = successor (n);
  while (--rounds);
  return n->digits[1];
}

/* Here the newest object points to an old one, which recycling would lose.  */
NOINLINE static struct number *
share (const struct number *n)
{
  struct number *next = GC_MALLOC (sizeof *next);
  next->digits = n ? n->digits : GC_MALLOC (opaque (16));
  next->digits[1]++;
  return next;
}

NOINLINE long
carried_with_an_old_buffer (long rounds)
{
  struct number *n = NULL;
  do
    n = share (n);
  while (--rounds);
  return n->digits[1];
}

typedef long *(*maker) (long)__attribute__ ((const));

__attribute__ ((noinline, const)) static long *
make_one (long n)
{
  return GC_MALLOC (n);
}
__attribute__ ((noinline, const)) static long *
make_two (long n)
{
  return GC_MALLOC (2 * n);
}

NOINLINE long
through_a_const_pointer (long which)
{
  maker make = which ? make_one : make_two;
  long *a = make (8), *b = make (16);
  return a && b && a != b;
}

NOINLINE long
asks_for_an_upper_bound (long i)
{
  char *bytes = GC_MALLOC (16); // remark: becomes a local
  bytes[i] = __builtin_object_size (bytes, 0) >= 16;
  return bytes[opaque (i)];
}

NOINLINE long
clears_up_to_a_lower_bound (long i)
{
  char *first = GC_MALLOC (opaque (16)); // remark: does not follow
  char *second = GC_MALLOC (opaque (16));
  second[i] = 1;
  memset (first, 0, __builtin_object_size (first, 2));
  return first[opaque (i)] + second[opaque (i)];
}

int
main (void)
{
  GC_set_warn_proc (GC_ignore_warn_proc);
  CHECK_CALL (unknown_size (opaque (100)), 3, 1, 0);
  CHECK_CALL (unknown_size (opaque (400)), 3, 1, 1);
  CHECK_CALL (unknown_size (opaque (-2)), -1, 1, 1);
  CHECK_CALL (list (opaque (62)), 1953, 62, 0);
  CHECK_CALL (list (opaque (100)), 5050, 100, sizeof (long) == 8 ? 38 : 37);
  CHECK_CALL (emptied_each_round (opaque (50)), 50, 50, 0);
  CHECK_CALL (outlived_by_another (opaque (50)), 50, 51, 0);
  CHECK_CALL (previous_round_in_memory (opaque (6)), 1234, 6, 0);
  CHECK_CALL (outer_list_inner_scratch (opaque (7)), 7654321, 14, 0);
  CHECK_CALL (strings ("hello"), 52, 2, 0);
  CHECK_CALL (no_string ((keep (NULL), kept ())), -1, 1, 1);
  CHECK_CALL (carried_round_the_loop (opaque (1500)), 0, 1501, 0);
  CHECK_CALL (carried_with_its_buffer (opaque (500)), 500, 1000, 0);
  CHECK_EQUAL (carried_with_an_old_buffer (opaque (500)), 500);
  CHECK_CALL (through_a_const_pointer (opaque (1)), 1, 2, 0);
  CHECK_CALL (asks_for_an_upper_bound (opaque (1)), 1, 1, 0);
  CHECK_CALL (clears_up_to_a_lower_bound (opaque (1)), 1, 2, 1);
}
