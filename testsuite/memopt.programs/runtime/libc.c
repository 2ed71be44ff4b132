/* The C library keeps nothing, except where it does.  */
// flags: -U_FORTIFY_SOURCE
#ifdef __OPTIMIZE__
#define _FORTIFY_SOURCE 2
#endif
#include "check.h"

#include <stdarg.h>

static char *rest;

NOINLINE long
strings (long n)
{
  char *text = GC_MALLOC_ATOMIC (48), *end; // remark: becomes a local
  snprintf (text, opaque (32), "%ld:%s", n, "tail");
  strcat (text, (const char *)opaque ((long)"!"));
  long value = strtol (text, &end, 10);
  return value + (long)strlen (strchr (end, 't')) + (strcmp (text, "12:tail!") != 0);
}

NOINLINE long
end_pointer_kept (long n)
{
  char *text = GC_MALLOC_ATOMIC (32); // remark: stored in memory that others can reach
  snprintf (text, 32, "%ldxyz", n);
  return strtol (text, &rest, 10);
}

NOINLINE long
found_pointer_kept (void)
{
  char *text = GC_MALLOC_ATOMIC (32); // remark: stored in the global 'rest'
  strcpy (text, (const char *)opaque ((long)"a=b"));
  rest = strchr (text, '=');
  return 0;
}

NOINLINE long
tokenized (void)
{
  char *text = GC_MALLOC_ATOMIC (32); // remark: passed to 'strtok'
  strcpy (text, "a b");
  return strtok (text, " ")[0];
}

NOINLINE long
scanned (void)
{
  int *fields = GC_MALLOC (2 * sizeof *fields); // remark: becomes a local
  int count = sscanf ("4 5", "%d %d", &fields[0], &fields[1]);
  return count * fields[0] * fields[1];
}

static const void *last_compared;

static int
ascending (const void *a, const void *b)
{
  return *(const int *)a - *(const int *)b;
}

static int
remembering (const void *a, const void *b)
{
  last_compared = a;
  return ascending (a, b);
}

NOINLINE long
sorted (void)
{
  int *a = GC_MALLOC (3 * sizeof *a); // remark: becomes a local
  a[0] = 3, a[1] = 1, a[2] = 2;
  qsort (a, 3, sizeof *a, ascending);
  return a[0] * 100 + a[1] * 10 + a[2];
}

NOINLINE long
sorted_by_a_keeper (void)
{
  int *a = GC_MALLOC (2 * sizeof *a); // remark: stored in the global 'last_compared'
  a[0] = a[1] = 7;
  qsort (a, 2, sizeof *a, remembering);
  return a[1];
}

NOINLINE long
through_a_file (FILE *file)
{
  char *line = GC_MALLOC_ATOMIC (16); // remark: becomes a local
  strcpy (line, "word\n");
  fputs (line, file);
  fprintf (file, "%s", line);
  rewind (file);
  return (long)fread (line, 1, opaque (7), file) + line[6];
}

/* Older programs copy a list in this way.  Printing uses up the copy, and not the original.  */
NOINLINE int
prints_the_same_twice (const char *format, ...)
{
  char first[8], second[8];
  va_list list, copy, another;
  va_start (list, format);
  memcpy (&copy, &list, sizeof list);
  vsnprintf (first, sizeof first, format, copy); // NOLINT(clang-analyzer-valist.Uninitialized)
  memcpy (&another, &list, sizeof list);
  vsnprintf (second, sizeof second, format, another); // NOLINT(clang-analyzer-valist.Uninitialized)
  va_end (list);
  return strcmp (first, second) == 0;
}

int
main (void)
{
  CHECK_CALL (strings (opaque (12)), 17, 1, 0);
  CHECK_CALL (end_pointer_kept (opaque (34)), 34, 1, 1);
  CHECK (strcmp (rest, "xyz") == 0);
  CHECK_CALL (found_pointer_kept (), 0, 1, 1);
  CHECK (strcmp (rest, "=b") == 0);
  CHECK_CALL (tokenized (), 'a', 1, 1);
  CHECK_EQUAL (strtok (NULL, " ")[0], 'b');
  CHECK_CALL (scanned (), 40, 1, 0);
  CHECK_CALL (sorted (), 123, 1, 0);
  CHECK_CALL (sorted_by_a_keeper (), 7, 1, 1);
  CHECK (last_compared);
  CHECK (prints_the_same_twice ("%d", 1, 2));
  CHECK_CALL (through_a_file (tmpfile ()), 7 + 'o', 1, 0);
}
