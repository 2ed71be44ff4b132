/* Real mistakes, in functions that memopt rewrites and in others.  None of
 * those is called.  */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN

#define KEPT __attribute__ ((used, noinline))

__attribute__ ((warning ("there is a new way"), noipa)) void
old_way (void)
{
  puts ("old");
}

KEPT int
overflows (int n)
{
  char *p = malloc (5);
  if (!p)
    return 0;
  strcpy (p, "hello, world");
  p[n & 3] = 0;
  n = puts (p);
  free (p);
  return n;
}

KEPT void
overflows_unread (void)
{
  char *p = malloc (3);
  strcpy (p, "never read");
  old_way ();
}

KEPT int
reads_nothing (int n)
{
  int result;
  char *p = malloc (n);
  if (!p)
    return 0;
  snprintf (p, n, "%d", n);
  if (puts (p) > 3)
    result = rand ();
  free (p);
  old_way ();
  return result * rand ();
}

static int
at (const int *array, int index)
{
  return array[index];
}

KEPT int
reads_too_far (void)
{
  static int pair[2];
  pair[rand () & 1]++;
  return at (pair, 5);
}

/* Only the passes on RTL warn of these two.  */
KEPT int
is_clobbered (int n)
{
  static jmp_buf back;
  int count = rand ();
  char *p = calloc (n, 1);
  if (setjmp (back))
    return count;
  count += puts (p);
  free (p);
  if (puts ("again"))
    longjmp (back, 1);
  return count;
}

KEPT int
has_a_large_frame (int n)
{
  char line[3000], *p = calloc (n, 1);
  n = snprintf (line, sizeof line, "%s", p) + puts (line);
  free (p);
  return n;
}

/* This one is right, and would seem wrong once its block is in a region.  */
KEPT int
names_a_file (const char *text)
{
  char path[64], *name = strdup (text);
  if (!name)
    return 0;
  name[0] = '_';
  snprintf (path, sizeof path, "/tmp/%s.log", name);
  free (name);
  return puts (path);
}

// NOLINTEND

int
main (void)
{
  return names_a_file ("file") < 0;
}
