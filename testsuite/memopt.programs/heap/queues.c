/* A dead block keeps nothing alive.  Each function here returns how many bytes survive a
   collection near its end, when the program holds few.  */
// arguments: spill-limit=65536
// needs: host

#include "check.h"

#define LOAD_BYTES 4000L

struct node
{
  struct node *next;
  void *load;
};

/* Return a block that stays on the heap.  */
__attribute__ ((noipa)) void *
new_load (void)
{
  return GC_malloc_atomic (LOAD_BYTES);
}

/* Count what survives while NODE is in use.  */
NOINLINE static long
beside (const struct node *node)
{
  long bytes = surviving_bytes ();
  return bytes + (node->load == node); // NOLINT(clang-analyzer-core.NullDereference)
}

/* Nodes point to newer ones, and the oldest are dropped.  */
NOINLINE long
queue_in_registers (long rounds)
{
  struct node *head = GC_malloc (sizeof *head), *tail = head;
  for (long i = 1; i <= rounds; i++)
    {
      tail = tail->next = GC_malloc (sizeof *tail); // remark: may die while much is allocated
      tail->load = new_load ();
      if (i > 8)
        head = head->next;
    }
  return beside (head);
}

/* The last node in a region would lead to all that are on the heap.  */
NOINLINE long
bare_queue (long rounds)
{
  struct node *last = GC_malloc (sizeof *last);
  for (long i = 0; i < 100 * rounds; i++)
    last = last->next = GC_malloc (sizeof *last); // remark: may die while much is allocated
  return beside (last);
}

struct queue
{
  struct node *head, *tail;
};

NOINLINE static void
push (struct queue *queue)
{
  struct node *node = GC_malloc (sizeof *node);
  node->load = new_load ();
  *(queue->tail ? &queue->tail->next : &queue->head) = node;
  queue->tail = node;
}

NOINLINE long
queue_in_memory (long rounds)
{
  struct queue queue = { 0 };
  for (long i = 1; i <= rounds; i++)
    {
      push (&queue); // remark: may die while much is allocated
      if (i > 8)
        queue.head = queue.head->next;
    }
  return beside (queue.head);
}

__attribute__ ((noipa)) struct node *
new_node (void)
{
  struct node *node = GC_malloc (sizeof *node);
  node->load = new_load ();
  return node;
}

NOINLINE static struct node *
force (struct node *node)
{
  if (!node->next)
    node->next = new_node ();
  return node->next;
}

NOINLINE static struct node *
skip (struct node *node, long count)
{
  while (count--)
    node = force (node);
  return node;
}

/* Only the first node could move, and it leads to all the others.  */
NOINLINE long
lazy_list (long rounds)
{
  struct node *first = GC_malloc (sizeof *first); // remark: may die while much is allocated
  return beside (skip (first, rounds));
}

NOINLINE static long
sum_of_forced (struct node *node, long count)
{
  while (count--)
    node = force (node);
  return beside (node);
}

/* It dies in the call, which its caller cannot see.  */
NOINLINE long
dies_in_a_callee (long rounds)
{
  struct node *first = GC_malloc (sizeof *first); // remark: may die while much is allocated
  return opaque (sum_of_forced (first, rounds));
}

/* One at a time is held, by a variable that lives on.  */
NOINLINE static void
replace (struct queue *holder)
{
  holder->head = GC_malloc (sizeof *holder->head);
  holder->head->load = new_load ();
}

NOINLINE long
replaced_in_a_callee (long rounds)
{
  struct queue holder = { 0 };
  do
    replace (&holder);
  while (--rounds);
  return beside (holder.head);
}

NOINLINE static void
fill (struct node *node, long count)
{
  struct node *last = node;
  while (count--)
    last = force (last);
}

/* This one is held all the while, and cleared when it is dead.  */
NOINLINE long
cleared_after_its_last_use (long rounds)
{
  struct node *first = GC_malloc (sizeof *first); // remark: becomes a local
  fill (first, rounds);
  opaque (first->next != NULL);
  return opaque (surviving_bytes ());
}

static struct node *newest;

NOINLINE static long
count_newest (struct node **nodes, long count)
{
  long found = 0;
  while (count--)
    found += nodes[count]->next == NULL;
  return found;
}

__attribute__ ((noipa)) long
look_at_the_newest (long count)
{
  struct node **nodes = GC_malloc (100 * sizeof (struct node *)); // remark: becomes a local
  for (long i = 0; i < count; i++)
    nodes[i] = newest;
  return count_newest (nodes, count) + 1;
}

__attribute__ ((noipa)) long
collect_below_a_gap (void)
{
  char gap[4096];
  __asm__ volatile("" : : "r"(gap));
  GC_gcollect ();
  return (long)(GC_get_heap_size () - GC_get_free_bytes ());
}

/* The frame is gone, but the next one does not overwrite it.  */
NOINLINE long
cleared_before_a_return (long rounds)
{
  newest = new_node ();
  fill (newest, rounds);
  scribble ();
  look_at_the_newest (100);
  newest = NULL;
  return opaque (collect_below_a_gap ());
}

/* A node of a stack points only to older ones.  Once one is on the heap, so are the rest.  */
NOINLINE long
stack_is_emptied (long count)
{
  struct node *top = NULL;
  for (long i = 0; i < 100 * count; i++)
    {
      struct node *below = opaque (i % 100) ? top : NULL;
      struct node *node = GC_malloc (sizeof *node); // remark: goes in the frame's region
      node->next = below;
      top = node;
    }
  return top ? beside (top) : -1;
}

/* This twin's nodes also point out of their region.  */
NOINLINE long
loaded_stack_is_emptied (long count)
{
  struct node *top = NULL;
  for (long i = 0; i < count; i++)
    {
      void *load = new_load ();
      struct node *node = GC_malloc (sizeof *node); // remark: may die while much is allocated
      *node = (struct node){ opaque (i % 4) ? top : NULL, load };
      top = node;
    }
  return top ? beside (top) : -1;
}

static void
check_little_survives (long (*subject) (long), int line)
{
  long before = surviving_bytes ();
  scribble ();
  check_equal (subject (opaque (2000)) - before < 200 * LOAD_BYTES, 1, "whether little survives", line);
}

int
main (void)
{
  start_with_few_roots ();
  check_little_survives (queue_in_registers, __LINE__);
  check_little_survives (bare_queue, __LINE__);
  check_little_survives (queue_in_memory, __LINE__);
  check_little_survives (replaced_in_a_callee, __LINE__);
  check_little_survives (stack_is_emptied, __LINE__);
  check_little_survives (loaded_stack_is_emptied, __LINE__);
#ifdef PROMOTING /* Otherwise the first node is in a variable to the end.  */
  check_little_survives (lazy_list, __LINE__);
  check_little_survives (dies_in_a_callee, __LINE__);
  check_little_survives (cleared_after_its_last_use, __LINE__);
  check_little_survives (cleared_before_a_return, __LINE__);
#endif
  return 0;
}
