/* What the programs for a device share.  Each prints its results, which must be those of stock GCC.
   Besides "flags:" and "arguments:", offload.exp takes these directives, where DEVICE is nvptx or amdgcn:

     DEVICE: NAME CHECK...         the assembly of NAME, with its regions and clones; also "both:"
     DEVICE remark: TEXT           a remark on this line; without DEVICE, for both
     slices: DEVICE BYTES ...      what the program takes of a team's memory  */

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
