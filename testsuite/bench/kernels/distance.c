/* The edit distance of short words, with its rows from malloc.  */

#include "kernel.h"

static APART int
distance (const char *a, const char *b)
{
  size_t length = strlen (b);
#ifdef BY_HAND
  int row[16], next[16];
#else
  int *row = malloc ((length + 1) * sizeof *row),
      *next = malloc ((length + 1) * sizeof *next);
#endif
  for (size_t k = 0; k <= length; k++)
    row[k] = (int)k;
  for (; *a; a++)
    {
      next[0] = row[0] + 1;
      for (size_t k = 0; k < length; k++)
        {
          int edit = (row[k + 1] < next[k] ? row[k + 1] : next[k]) + 1,
              swap = row[k] + (*a != b[k]);
          next[k + 1] = edit < swap ? edit : swap;
        }
      memcpy (row, next, (length + 1) * sizeof *row);
    }
  int result = row[length];
#ifndef BY_HAND
  free (row);
  free (next);
#endif
  return result;
}

int
main (void)
{
  static const char *const words[]
      = { "if", "for", "else", "int", "case", "do", "while", "goto" };
  unsigned state = 1;
  long sum = 0;
  for (int i = 0; i < 3000000; i++)
    {
      unsigned choice = next_random (&state);
      sum += distance (words[choice % 8], words[choice / 8 % 8]);
    }
  printf ("%ld\n", sum);
  return 0;
}
