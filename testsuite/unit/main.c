/* Runs the unit tests, and prints "ok NAME" or "not ok NAME" for each.  */

#include "unit.h"

#include <stdio.h>

static int failures;

void
expect (bool holds, const char *condition, const char *file, int line)
{
  if (!holds)
    printf ("%s:%d: %s\n", file, line, condition);
  failures += !holds;
}

void
run (void (*test) (void), const char *name)
{
  int before = failures;
  test ();
  printf ("%s %s\n", failures == before ? "ok" : "not ok", name);
}

int
main (void)
{
  test_fields ();
  test_models ();
  test_settings ();
  test_solver ();
  return failures != 0;
}
