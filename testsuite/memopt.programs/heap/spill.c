/* Regions that go on in chunks, and twins that cannot.  */
// arguments: spill-limit=262144
// plain: @DIR@/../../support/count-manual.c
// frame: descend 160 too_large_for_a_frame 96

#include "check.h"
#include "hostile.h"

/* Once the thread has its chunks, CALL allocates nothing.  */
#define CHECK_WARM(call, wanted, stock)                                                                                          \
  do                                                                                                                             \
    {                                                                                                                            \
      for (int round = 0; round < 3; round++)                                                                                    \
        CHECK_EQUAL (call, wanted);                                                                                              \
      CHECK_CALL (call, wanted, stock, 0);                                                                                       \
    }                                                                                                                            \
  while (0)

NOINLINE long
too_large_for_a_frame (long i)
{
  long *table = calloc (5000, sizeof *table); // remark: goes in a chunk
  table[opaque (i)] += 3;
  long sum = table[i] + table[4999];
  free (table);
  return sum;
}

NOINLINE long
too_large_for_a_chunk (long i)
{
  long *table = calloc (100000, sizeof *table); // never: spill
  table[opaque (i)] += 3;
  long sum = table[i];
  free (table);
  return sum;
}

NOINLINE long
escapes (long n)
{
  long *table = malloc (n * sizeof *table); // never: spill
  table[n - 1] = n;
  keep (table);
  return table == kept () ? n : -1; // NOLINT(clang-analyzer-unix.Malloc)
}

NOINLINE long
of_any_size (long n)
{
  char *bytes = malloc (n); // remark: goes on in a chunk
  if (!bytes)
    return -1;
  bytes[opaque (n - 1)] = 7;
  long last = (unsigned char)bytes[n - 1];
  free (bytes);
  return last;
}

NOINLINE long
descend (long depth)
{
  long *row = GC_MALLOC (600); // remark: goes on in a chunk
  row[opaque (74)] += depth;
  long below = depth ? descend (depth - 1) : 0;
  return opaque (below + row[74]);
}

struct tree
{
  struct tree *left, *right;
  char *name;
};

NOINLINE static struct tree *
plant_tree (long depth)
{
  struct tree *tree = calloc (1, sizeof *tree);
  tree->name = strdup (depth % 2 ? "odd" : "even");
  if (depth)
    {
      tree->left = plant_tree (depth - 1);
      tree->right = plant_tree (depth - 1);
    }
  return tree;
}

NOINLINE static long
fell (struct tree *tree)
{
  if (!tree)
    return 0;
  long letters = (long)strlen (tree->name) + fell (tree->left) + fell (tree->right);
  free (tree->name);
  free (tree);
  return letters;
}

NOINLINE long
document (long depth)
{
  return opaque (fell (plant_tree (depth))); // remark: goes on in a chunk
}

/* The region is never empty, so only what is given back keeps it under the limit.  */
struct holder
{
  char *bytes;
};

NOINLINE static void
replace (struct holder *holder, long size)
{
  free (holder->bytes);
  holder->bytes = memset (malloc (size), 1, size);
}

NOINLINE long
last_is_freed (long rounds)
{
  struct holder holder = { NULL };
  long sum = 0;
  for (long i = 0; i < rounds; i++)
    {
      replace (&holder, 3000 + i % 7);
      sum += holder.bytes[2999];
    }
  free (holder.bytes);
  return sum;
}

NOINLINE long
first_is_freed (long rounds)
{
  struct holder holders[2] = { { NULL }, { NULL } };
  long sum = 0;
  for (long i = 0; i < rounds; i++)
    {
      replace (&holders[0], 3000);
      sum += i ? holders[1].bytes[2999] : 0;
      holders[0].bytes[0] = 2;
      replace (&holders[1], 3000);
      sum += holders[0].bytes[0];
    }
  free (holders[0].bytes);
  free (holders[1].bytes);
  return sum;
}

/* Moving at each step would take far more than the limit.  */
NOINLINE long
grows_in_place (long n)
{
  long *numbers = NULL, sum = 0;
  for (long i = 0; i < n; i++)
    {
      numbers = realloc (numbers, (i + 1) * sizeof *numbers);
      numbers[i] = i;
      sum += numbers[i / 2];
    }
  free (numbers);
  return sum;
}

NOINLINE static long *
successor (const long *number, long n)
{
  long *next = GC_MALLOC_ATOMIC (n * sizeof *next);
  for (long i = 0; i < n; i++)
    next[i] = (number ? number[(i + 1) % n] : i) + 1;
  return next;
}

NOINLINE long
recycled (long rounds)
{
  long *number = NULL;
  for (long i = 0; i < rounds; i++)
    number = successor (number, opaque (500)); // remark: takes turns
  return number ? number[0] : 0;
}

/* The inner block's room is used again, and the outer one's is not.  */
NOINLINE long
on_two_levels (long n)
{
  long *outer = GC_MALLOC_ATOMIC (n * sizeof *outer), sum = 0;
  outer[opaque (n - 1)] = 5;
  for (long i = 1; i <= 200; i++)
    {
      long *inner = GC_MALLOC_ATOMIC (i * 16 * sizeof *inner);
      memset (inner, 0, i * 16 * sizeof *inner);
      sum += inner[opaque (i)] + outer[n - 1];
    }
  return sum;
}

NOINLINE long
of_two_allocators (long n)
{
  long *manual = malloc (n * sizeof *manual);           // never: spill
  long **collected = GC_MALLOC (n * sizeof *collected); // never: spill
  *manual = 0;
  collected[opaque (0)] = manual;
  *collected[0] = n;
  long value = *manual;
  free (manual);
  return value;
}

NOINLINE long
holds_an_owner (long n)
{
  void **slots = GC_MALLOC (n * sizeof *slots); // remark: goes on in a chunk
  struct resource *resource = open_resource (42);
  long *data = resource->data;
  slots[opaque (n - 1)] = resource;
  scribble ();
  opaque (0);
  return *data + (slots[opaque (0)] != NULL);
}

/* Each dead node would keep a megabyte alive.  */
struct state
{
  struct node *current;
};

struct node
{
  void *buffer;
};

NOINLINE static void
advance (struct state *state)
{
  void *buffer = GC_MALLOC_ATOMIC (1 << 20);
  keep (buffer);
  state->current = GC_MALLOC (sizeof *state->current);
  state->current->buffer = buffer;
}

NOINLINE static void
advance_often (struct state *state, long rounds)
{
  do
    advance (state);
  while (--rounds > 0);
}

NOINLINE long
leaves_garbage (long rounds)
{
  struct state state = { NULL };
  advance_often (&state, rounds); // remark: goes on in a chunk
  return state.current->buffer == kept ();
}

/* Only the region leads to its older chunks, which are not scanned.  */
NOINLINE long
rows_survive (void)
{
  long *rows[6], sum = 0;
  for (long i = 0; i < opaque (6); i++)
    {
      rows[i] = GC_MALLOC_ATOMIC (1500 << i); // remark: goes on in a chunk
      rows[i] += (1500 << i) / 16;
      *rows[i] = i;
    }
  scribble ();
  GC_gcollect ();
  for (int i = 0; i < 60; i++)
    keep (memset (GC_MALLOC_ATOMIC (1000 << i % 8), 1, 1000 << i % 8));
  for (long i = 0; i < opaque (6); i++)
    sum += *rows[i];
  return sum;
}

static void
check_limit (void)
{
  long live = live_blocks (), before = allocations ();
  CHECK_EQUAL (first_is_freed (opaque (2000)), 5999);
  CHECK (allocations () - before > 1500);
  CHECK (live_blocks () - live < 8);
  CHECK_CALL (of_any_size (opaque (300000)), 7, 1, 1);
  CHECK_EQUAL (of_any_size (opaque (-1)), -1);
  CHECK_EQUAL (descend (opaque (1000)), 500500);
}

int
main (void)
{
  GC_INIT ();
  CHECK_WARM (too_large_for_a_frame (9), 3, 1);
  CHECK_CALL (too_large_for_a_chunk (9), 3, 1, 1);
  CHECK_CALL (escapes (opaque (900)), 900, 1, 1);
  CHECK_WARM (of_any_size (opaque (9000)), 7, 1);
  CHECK_WARM (document (opaque (6)), 466, 254);
  CHECK_WARM (last_is_freed (opaque (1000)), 1000, 1000);
  CHECK_WARM (grows_in_place (opaque (4000)), 3998000, 4000);
  GC_disable ();
  CHECK_WARM (descend (opaque (12)), 78, 13);
  CHECK_WARM (recycled (opaque (300)), 599, 300);
  CHECK_WARM (on_two_levels (opaque (300)), 1000, 201);
  GC_enable ();
  CHECK_EQUAL (of_two_allocators (opaque (700)), 700);
  CHECK_EQUAL (rows_survive (), 15);
  check_limit ();

  GC_gcollect ();
  CHECK_EQUAL (leaves_garbage (opaque (3000)), 1);
  CHECK (GC_get_heap_size () < 600 << 20);
  be_hostile (1);
  CHECK_EQUAL (holds_an_owner (opaque (700)), 42);
  CHECK_EQUAL (descend (opaque (12)), 78);
  CHECK_EQUAL (recycled (opaque (9)), 17);
  return 0;
}
