/* What generated C programs call.  The functions with a body are for memopt to
   see through; runtime.c has the rest.  */

#ifndef PRELUDE_H
#define PRELUDE_H

#include <alloca.h>
#include <gc.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned long word;
typedef struct Node
{
  word value;
  struct Node *next;
} Node;
typedef struct
{
  word v[12];
} Big;
typedef struct
{
  word a;
  unsigned short b;
  unsigned char c;
} Small;
typedef struct
{
  unsigned v[4];
} Quad;
typedef struct
{
  word count, items[];
} Array;

extern Node *shared_node;
extern Big shared_big;
extern Quad shared_quad;

word opaque (word value);
void mix (word value);
void keep (Node *node);
Big *the_shared_big (void), *outside_big (void);

/* Sometimes ends the program, which then looks at what is shared.  */
void maybe_throw (word chance);

/* Run ENTRY a few times, and print what came of it.  */
void run_program (const char *name, word (*entry) (long));

#define APART static __attribute__ ((noinline, unused))

APART Node *
new_node (word value, Node *next)
{
  Node *node = GC_malloc (sizeof *node);
  *node = (Node){ value, next };
  return node;
}
APART Node *
leaf (word value)
{
  return new_node (value, NULL);
}
static inline Node *
follow (Node *node)
{
  return node->next ? node->next : node;
}
static inline void
link (Node *from, Node *to)
{
  from->next = to;
}
APART word
walk (const Node *node)
{
  word sum = 0;
  for (int i = 0; node && i < 5; i++, node = node->next)
    sum = sum * 7 + node->value;
  return sum;
}
APART void
set_words (word *words, word count)
{
  for (word i = 0; i < count; i++)
    words[i] = i * count;
}
APART word
pick (const word *words, word index)
{
  return words[index];
}
APART void
fill (Big *big, word first)
{
  for (int i = 0; i < 12; i++)
    big->v[i] = first + i;
}
APART void
fill_or_throw (Big *big, word first)
{
  fill (big, first);
  maybe_throw (first);
  big->v[1] = 0;
}
APART void
reverse (Big *to, const Big *from)
{
  for (int i = 0; i < 12; i++)
    to->v[i] = from->v[11 - i];
}
APART word
total (const Big *big)
{
  word sum = 0;
  for (int i = 0; i < 12; i++)
    sum = sum * 3 + big->v[i];
  return sum;
}
APART word
bump_and_total (const Big *big)
{
  shared_big.v[2]++;
  return total (big);
}
APART word
same (const Big *a, const Big *b)
{
  return (a == b) + a->v[1];
}
APART Big *
first (Big *big)
{
  return big->v[0] == 1 ? big : &big[0];
}
APART word
consume (Big *big)
{
  word sum = total (big);
  free (big);
  return sum;
}
APART Big
make_big (word first)
{
  Big big;
  fill (&big, first);
  return big;
}
APART Small
make_small (word value)
{
  return (Small){ value, (unsigned short)(value + 1), 3 };
}
APART Small
repack (Small small)
{
  Small made = make_small (small.a);
  return (Small){ made.a, made.b, made.c };
}
APART Array *
new_array (word count)
{
  Array *array = GC_malloc (sizeof *array + count * sizeof (word));
  array->count = count;
  return array;
}
static inline void
set (Array *array, word index, word value)
{
  array->items[index % array->count] = value;
}
APART word
sum (const Array *array)
{
  word all = 0;
  for (word i = 0; i < array->count; i++)
    all = all * 5 + array->items[i];
  return all;
}

#endif
