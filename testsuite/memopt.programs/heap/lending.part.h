#include "check.h"

struct text
{
  char *bytes;
  int length, capacity;
};
struct tree
{
  struct tree *left, *right;
};

struct text *text_new (const char *start);
struct text *text_cached (const char *start);
struct text *text_of (int count, ...);
void text_twice (struct text **result, const char *start);
void text_put (struct text *t, char c);
void text_free (struct text *t);
void text_apply (void (*action) (struct text *), struct text *t);
long text_sum (const struct text *t);
struct tree *tree_new (long depth);
long tree_size (const struct tree *tree);
