/* Callees allocate in the region of the frame where the object dies.  The
   constructors are in another unit, so this is also the test of -flto.  */
// with: @DIR@/lending.part.c
// flags: -flto=2
#include "lending.part.h"

NOINLINE long
returned (void)
{
  struct text *t = text_new ("ab"); // remark: through 'text_new' goes in the frame's region
  return text_sum (t);
}

NOINLINE long
returned_and_kept (void)
{
  struct text *t = text_new ("ab"); // remark: what holds it is passed to 'keep'
  keep (t);
  return 0;
}

NOINLINE long
only_the_buffer_kept (void)
{
  keep (text_new ("cd")->bytes); // remark: -byte block*goes in the frame's region
  return 0;
}

NOINLINE long
through_a_parameter (void)
{
  struct text *t;
  text_twice (&t, "x"); // remark: through 'text_twice' goes in the frame's region
  return text_sum (t);
}

NOINLINE long
grown_and_freed (long n)
{
  struct text *t = text_new ("");
  for (long i = 0; i < n; i++)
    text_put (t, 1);
  long total = text_sum (t);
  text_free (t);
  return total;
}

NOINLINE long
heap_text_grows_too (struct text *t)
{
  struct text *own = text_new ("");
  for (int i = 0; i < 20; i++)
    text_put (opaque (i & 1) ? own : t, 1);
  return text_sum (own) + opaque (0);
}

NOINLINE long
cached (void)
{
  return text_sum (text_cached ("z"));
}

NOINLINE long
from_varargs (void)
{
  return text_sum (text_of (3, 1, 2, 3)); // remark: through 'text_of' goes in the frame's region
}

NOINLINE long
tree (long depth)
{
  return opaque (tree_size (tree_new (depth))); // remark: through 'tree_new' goes
}

NOINLINE long
freed_through_a_pointer (void)
{
  struct text *t = text_new ("q"); // remark: freed or resized in code that memopt cannot change
  long total = text_sum (t);
  text_apply (text_free, t);
  return total;
}

static void
bump (struct text *t)
{
  t->bytes[0]++;
}
static void
shelve (struct text *t)
{
  keep (t);
}

NOINLINE long
callback_reads (void)
{
  struct text *t = text_new ("a");
  text_apply (bump, t);
  return text_sum (t);
}

NOINLINE long
callback_keeps (void)
{
  text_apply (shelve, text_new ("k"));
  return opaque (0);
}

/* A text whose buffer may be replaced must be held for sure, which is not followed into other partitions.  */
#ifdef PARTITIONED
#define TEXTS(count) (count)
#else
#define TEXTS(count) 0
#endif

int
main (void)
{
  CHECK_CALL (returned (), 'a' + 'b', 2, 0);
  CHECK_CALL (returned_and_kept (), 0, 2, 2);
  CHECK_EQUAL (text_sum (kept ()), 'a' + 'b');
  CHECK_CALL (only_the_buffer_kept (), 0, 2, 1);
  CHECK (strcmp (kept (), "cd") == 0);
  CHECK_CALL (through_a_parameter (), 2L * 'x', 3, TEXTS (1));
  CHECK_CALL (grown_and_freed (opaque (100)), 100, 9, 0);
  CHECK_EQUAL (grown_and_freed (opaque (5000)), 5000);
  keep (text_new (""));
  CHECK_EQUAL (heap_text_grows_too (kept ()), 10);
  scribble ();
  CHECK_EQUAL (text_sum (kept ()), 10);
  CHECK_CALL (cached (), 'z', 2, 2);
  CHECK_CALL (cached (), 'z', 0, 0);
  CHECK_CALL (from_varargs (), 6, 4, TEXTS (1));
  CHECK_CALL (tree (opaque (4)), 15, 15, 0);
  CHECK_EQUAL (tree (opaque (10)), 1023);
  CHECK_EQUAL (freed_through_a_pointer (), 'q');
  CHECK_CALL (callback_reads (), 'b', 2, 0);
  CHECK_CALL (callback_keeps (), 0, 2, 2);
  CHECK_EQUAL (text_sum (kept ()), 'k');
}
