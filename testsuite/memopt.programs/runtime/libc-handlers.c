/* Code of the program's own that the C library runs: a conversion of printf, and a handler of SIGABRT.  */
// flags: -Wno-format -Wno-format-extra-args
// plain: @DIR@/libc-handlers.part.c
#include "check.h"

#include <setjmp.h>
#include <signal.h>

/* Makes "%W" print nothing, and keep its argument.  */
void register_keeping_conversion (void);

NOINLINE long
own_conversion (void)
{
  char text[8];
  long *cell = GC_MALLOC (sizeof *cell); // remark: may print its address
  *cell = 6;
  return snprintf (text, sizeof text, "%W.", cell);
}

NOINLINE long
standard_conversion (void)
{
  char text[8], *word = GC_MALLOC (4); // remark: becomes a local
  word[opaque (0)] = 'a';
  return snprintf (text, sizeof text, "%.3s.", word);
}

struct table
{
  long cells[32];
} published;
static sigjmp_buf recovery;

static void
recover (int signal_number)
{
  siglongjmp (recovery, signal_number);
}

NOINLINE void
publish_or_abort (long last)
{
  struct table draft;
  for (long i = 0; i < 32; i++)
    {
      draft.cells[i] = i + 1;
      if (i == last)
        abort ();
    }
  published = draft; // remark: is still copied
}

int
main (void)
{
  register_keeping_conversion ();
  CHECK_CALL (own_conversion (), 1, 1, 1);
  CHECK_EQUAL (*(long *)kept (), 6);
  CHECK_CALL (standard_conversion (), 2, 1, 0);
  signal (SIGABRT, recover);
  if (!sigsetjmp (recovery, 1))
    publish_or_abort (opaque (9));
  CHECK_EQUAL (published.cells[opaque (3)], 0);
}
