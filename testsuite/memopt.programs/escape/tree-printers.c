/* A tree that is built by recursion, and written to a buffer that grows through hooks.  The
   summaries must keep its nodes apart from its words, and have room for all the hooks' calls.  */
// plain: @DIR@/../../support/count-manual.c

#include "check.h"

#define APART __attribute__ ((noinline))

struct hooks
{
  void *(*get) (size_t);
  void (*put) (void *);
  void *(*resize) (void *, size_t);
};

struct node
{
  struct node *next, *child;
  char *word;
};

struct buffer
{
  char *bytes;
  size_t used, size;
  struct hooks hooks;
};

static const struct hooks standard = { malloc, free, realloc };

APART static struct node *
grow_tree (long depth)
{
  struct node *node = calloc (1, sizeof *node);
  node->word = strdup (depth ? "branch" : "leaf");
  for (int i = 0; depth && i < 2; i++)
    {
      struct node *child = grow_tree (depth - 1);
      child->next = node->child;
      node->child = child;
    }
  return node;
}

APART static void
fell (struct node *node)
{
  for (struct node *next; node; node = next)
    {
      next = node->next;
      fell (node->child);
      free (node->word);
      free (node);
    }
}

APART static char *
make_room (struct buffer *buffer, size_t more)
{
  if (buffer->used + more > buffer->size)
    {
      buffer->size = 2 * (buffer->used + more);
      char *bytes = buffer->hooks.resize ? buffer->hooks.resize (buffer->bytes, buffer->size) : NULL;
      if (!bytes)
        {
          bytes = buffer->hooks.get (buffer->size);
          memcpy (bytes, buffer->bytes, buffer->used);
          buffer->hooks.put (buffer->bytes);
        }
      buffer->bytes = bytes;
    }
  buffer->used += more;
  return buffer->bytes + buffer->used - more;
}

APART static void
write_word (struct buffer *buffer, const char *word)
{
  size_t length = strlen (word);
  memcpy (make_room (buffer, length), word, length);
}

static void write_node (struct buffer *, const struct node *);

APART static void
write_children (struct buffer *buffer, const struct node *node)
{
  *make_room (buffer, 1) = '(';
  for (const struct node *child = node->child; child; child = child->next)
    {
      write_node (buffer, child);
      if (child->next)
        *make_room (buffer, 1) = ',';
    }
  *make_room (buffer, 1) = ')';
}

APART static void
write_node (struct buffer *buffer, const struct node *node)
{
  *make_room (buffer, 1) = '"';
  write_word (buffer, node->word);
  *make_room (buffer, 1) = '"';
  if (node->child)
    write_children (buffer, node);
}

APART static long
written_length (const struct node *tree, const struct hooks *hooks, int rounds)
{
  struct buffer buffer = { hooks->get (4), 0, 4, *hooks };
  write_node (&buffer, tree);
  char *spare = hooks->get (buffer.used);
  if (rounds > 1)
    spare = hooks->resize (spare, 2 * buffer.used);
  if (rounds > 2)
    {
      hooks->put (spare);
      spare = hooks->get (1);
    }
  hooks->put (spare);
  hooks->put (buffer.bytes);
  return (long)buffer.used;
}

NOINLINE long
only_written (long depth)
{
  struct node *tree = grow_tree (depth); // remark: goes on in a chunk
  long length = written_length (tree, &standard, (int)depth);
  fell (tree);
  return opaque (length);
}

APART static void
keep_a_leaf (struct node *node)
{
  if (node->child)
    keep_a_leaf (node->child);
  else
    {
      keep (node->word);
      node->word = NULL;
    }
}

NOINLINE long
with_a_word_kept (long depth)
{
  struct node *tree = grow_tree (depth); // remark: 'strdup'*stays on the heap
  long length = written_length (tree, &standard, (int)depth);
  keep_a_leaf (tree);
  fell (tree);
  return opaque (length);
}

int
main (void)
{
  long length = 7 * (8 + 3) + 8 * 6;
  CHECK_FEW (only_written (opaque (3)), length, 13);
  CHECK_PLACE (with_a_word_kept (opaque (3)), length, 14, 1);
  CHECK_FEW (only_written (opaque (3)), length, 13);
  CHECK (strcmp (kept (), "leaf") == 0);
  return 0;
}
