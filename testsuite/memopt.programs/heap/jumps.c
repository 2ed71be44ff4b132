/* Functions that call setjmp.  */
// plain: @DIR@/../../support/count-manual.c

#include "check.h"

#include <setjmp.h>
#include <signal.h>

static sigjmp_buf handler;

NOINLINE static void
check (long value)
{
  if (value < 0)
    siglongjmp (handler, 1);
}

NOINLINE long
freed_on_either_side (long value)
{
  char *volatile text = NULL;
  if (sigsetjmp (handler, 0))
    {
      long first = text ? (unsigned char)text[0] : -1;
      free (text);
      return first;
    }
  text = malloc (opaque (40)); // remark: goes in the frame's region
  snprintf (text, 40, "%ld", value);
  check (value);
  long length = strlen (text);
  free (text);
  return length;
}

NOINLINE long
kept_by_the_handler (long value)
{
  long *volatile block = NULL;
  if (sigsetjmp (handler, 0))
    {
      keep (block);
      return 0;
    }
  block = GC_MALLOC (sizeof *block); // never: region
  *block = value;
  check (value);
  return 1;
}

struct node
{
  long value;
  struct node *next;
};

NOINLINE long
retried (long tries)
{
  struct node *volatile list = NULL;
  volatile long left = tries;
  sigsetjmp (handler, 0);
  struct node *node = GC_MALLOC (sizeof *node); // remark: goes in the frame's region
  *node = (struct node){ left, list };
  list = node;
  check (-(--left));
  long sum = 0;
  for (node = list; node; node = node->next)
    sum += node->value;
  return sum;
}

static void
leave (int signal)
{
  siglongjmp (handler, signal);
}

/* No call leads to the handler, as far as GCC can see.  */
NOINLINE long
left_by_a_signal (volatile long *nowhere)
{
  volatile long *volatile first = NULL;
  if (sigsetjmp (handler, 1))
    {
      volatile long *second = GC_MALLOC_ATOMIC (sizeof *second);
      *second = 2;
      return first ? *first * 10 + *second : -1;
    }
  first = GC_MALLOC_ATOMIC (sizeof *first);
  *first = 4;
  for (;;)
    *nowhere = 0; // Nothing that follows reads the cursor.
}

int
main (void)
{
  CHECK_MOVED (freed_on_either_side (opaque (123)), 3);
  CHECK_MOVED (freed_on_either_side (opaque (-1)), '-');
  CHECK_STAYS (kept_by_the_handler (opaque (-5)), 0);
  CHECK_EQUAL (*(long *)kept (), -5);
  CHECK_MOVED (retried (opaque (3)), 6);
  CHECK_STAYS (retried (opaque (100)), 5050);
  signal (SIGSEGV, leave);
  CHECK_EQUAL (left_by_a_signal ((keep (NULL), kept ())), 42);
  return 0;
}
