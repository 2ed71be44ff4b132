/* A document of some hundred elements that is built, measured and freed.  */

#include "kernel.h"

struct element
{
  struct element *first_child, *next;
  char *text;
};

#ifdef BY_HAND
static char *cursor;
#define ALLOCATE(size)                                                        \
  ((void *)((cursor += ((size) + 15) & ~15UL) - (((size) + 15) & ~15UL)))
#else
#define ALLOCATE malloc
#endif

static APART struct element *
build (unsigned *state, int depth)
{
  unsigned choice = next_random (state);
  size_t length = choice % 24;
  struct element *element = ALLOCATE (sizeof *element);
  *element = (struct element){ NULL, NULL, ALLOCATE (length + 1) };
  memset (element->text, 'a', length);
  element->text[length] = 0;
  for (unsigned i = 0; depth && i < 2 + choice / 24 % 3; i++)
    {
      struct element *child = build (state, depth - 1);
      child->next = element->first_child;
      element->first_child = child;
    }
  return element;
}

static APART size_t
text_length (const struct element *element)
{
  size_t length = strlen (element->text);
  for (const struct element *child = element->first_child; child;
       child = child->next)
    length += text_length (child);
  return length;
}

#ifndef BY_HAND
static APART void
destroy (struct element *element)
{
  for (struct element *next; element; element = next)
    {
      next = element->next;
      destroy (element->first_child);
      free (element->text);
      free (element);
    }
}
#endif

static APART size_t
measure_one (unsigned *state)
{
#ifdef BY_HAND
  _Alignas(16) char buffer[1365 * 64];
  cursor = buffer;
#endif
  struct element *root = build (state, 5);
  size_t length = text_length (root);
#ifndef BY_HAND
  destroy (root);
#endif
  return length;
}

int
main (void)
{
  unsigned state = 1;
  size_t sum = 0;
  for (int i = 0; i < 15000; i++)
    sum += measure_one (&state);
  printf ("%zu\n", sum);
  return 0;
}
