/* What the programs for a device share.  Each prints its results, which must
   be those of stock GCC.

   The driver looks at the device's code of each function that has a directive
   above it:

       // nvptx: NAME CHECK...      // amdgcn: NAME CHECK...      // both: NAME
   CHECK...

   NAME stands for its outlined regions and its clones too.  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NOINLINE __attribute__ ((noinline))

#define ITEMS 256

static unsigned results[ITEMS];

static inline unsigned
scramble (unsigned number)
{
  return number * 2654435761U >> 7;
}

static void
print_results (const char *name)
{
  unsigned sum = 0;
  for (int i = 0; i < ITEMS; i++)
    sum = sum * 31 + results[i];
  printf ("%s %u\n", name, sum);
  memset (results, 0, sizeof results);
}

#define RUN(call) ((call), print_results (#call))
