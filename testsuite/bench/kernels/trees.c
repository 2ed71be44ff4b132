/* A search tree that is built only to count the distinct values of a
   sample.  */

#include "kernel.h"

enum
{
  SAMPLE = 12
};

struct node
{
  unsigned key;
  struct node *left, *right;
};

static APART int
distinct (unsigned *state)
{
  struct node *root = NULL;
  int count = 0;
#ifdef BY_HAND
  struct node nodes[SAMPLE];
#endif
  for (int i = 0; i < SAMPLE; i++)
    {
      unsigned key = next_random (state) % 64;
      struct node **place = &root;
      while (*place && (*place)->key != key)
        place = key < (*place)->key ? &(*place)->left : &(*place)->right;
      if (*place)
        continue;
#ifdef BY_HAND
      *place = &nodes[count];
#else
      *place = GC_malloc (sizeof **place);
#endif
      **place = (struct node){ key, NULL, NULL };
      count++;
    }
  return count;
}

int
main (void)
{
  unsigned state = 1;
  long sum = 0;
  for (int i = 0; i < 600000; i++)
    sum += distinct (&state);
  printf ("%ld\n", sum);
  return 0;
}
