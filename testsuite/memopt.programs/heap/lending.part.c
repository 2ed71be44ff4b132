#include "lending.part.h"

#include <stdarg.h>

NOINLINE struct text *
text_new (const char *start)
{
  int length = (int)strlen (start);
  char *bytes = memcpy (GC_MALLOC_ATOMIC (length + 1), start, length + 1);
  struct text *t = GC_MALLOC (sizeof *t);
  t->length = length;
  t->capacity = length + 1;
  t->bytes = bytes;
  return t;
}

NOINLINE struct text *
text_cached (const char *start)
{
  static struct text *cache;
  return cache ? cache : (cache = text_new (start));
}

NOINLINE void
text_put (struct text *t, char c)
{
  if (t->length + 1 == t->capacity)
    t->bytes = GC_REALLOC (t->bytes, t->capacity *= 2);
  t->bytes[t->length++] = c;
}

NOINLINE struct text *
text_of (int count, ...)
{
  struct text *t = text_new ("");
  va_list list;
  va_start (list, count);
  while (count--)
    text_put (t, (char)va_arg (list, int));
  va_end (list);
  return t;
}

NOINLINE void
text_twice (struct text **result, const char *start)
{
  *result = text_new (start);
  text_put (*result, start[0]);
}

NOINLINE void
text_free (struct text *t)
{
  GC_FREE (t->bytes);
  GC_FREE (t);
}

__attribute__ ((noinline, noclone)) void
text_apply (void (*action) (struct text *), struct text *t)
{
  action (t);
  opaque (0);
}

NOINLINE long
text_sum (const struct text *t)
{
  long total = 0;
  for (int i = 0; i < t->length; i++)
    total += t->bytes[i];
  return total;
}

NOINLINE struct tree *
tree_new (long depth)
{
  struct tree *left = depth > 1 ? tree_new (depth - 1) : NULL;
  struct tree *right = depth > 1 ? tree_new (depth - 1) : NULL;
  struct tree *tree = GC_MALLOC (sizeof *tree);
  *tree = (struct tree){ left, right };
  return tree;
}

NOINLINE long
tree_size (const struct tree *tree)
{
  return tree ? 1 + tree_size (tree->left) + tree_size (tree->right) : 0;
}
