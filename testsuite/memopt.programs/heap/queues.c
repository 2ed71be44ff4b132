/* A dead node that is still scanned must not keep a queue's later nodes alive.  */

#include "check.h"

struct node
{
  long value;
  struct node *next;
};

struct queue
{
  struct node *head, *tail;
};

NOINLINE long
in_registers (long rounds)
{
  struct node *head = GC_malloc (sizeof *head), *tail = head; // remark: dropped from a queue
  long sum = 0;
  for (long i = 1; i <= rounds; i++)
    {
      tail = tail->next = GC_malloc (sizeof *tail); // remark: dropped from a queue
      tail->value = 1;
      if (i > 8)
        head = head->next, sum += head->value;
    }
  return sum;
}

NOINLINE static void
push (struct queue *queue)
{
  struct node *node = GC_malloc (sizeof *node);
  node->value = 1;
  *(queue->tail ? &queue->tail->next : &queue->head) = node;
  queue->tail = node;
}

NOINLINE static long
pop (struct queue *queue)
{
  long value = queue->head->value;
  queue->head = queue->head->next;
  return value;
}

NOINLINE long
in_memory (long rounds)
{
  struct queue queue = { 0 };
  long sum = 0;
  for (long i = 1; i <= rounds; i++)
    {
      push (&queue); // remark: dropped from a queue
      if (i > 8)
        sum += pop (&queue);
    }
  return sum;
}

NOINLINE long
only_the_last_is_held (long rounds)
{
  struct node *last = GC_malloc (sizeof *last); // remark: dropped from a queue
  for (long i = 0; i < rounds; i++)
    {
      struct node *node = GC_malloc (sizeof *node); // remark: dropped from a queue
      node->value = opaque (last->value + 1);
      last->next = node;
      last = node;
    }
  return last->value;
}

NOINLINE long
built_and_then_walked (long count)
{
  struct node *head = GC_malloc (sizeof *head), *tail = head;
  for (long i = 0; i < count; i++)
    {
      tail = tail->next = GC_malloc (sizeof *tail); // remark: goes in the frame's region
      tail->value = 1;
    }
  long sum = 0;
  for (; head; head = head->next)
    sum += opaque (head->value);
  return sum;
}

/* Each round starts again from the head, which so holds all.  */
NOINLINE long
distinct_values (long count)
{
  struct node *head = NULL;
  long distinct = 0;
  for (long i = 0; i < count; i++)
    {
      struct node **place = &head;
      while (*place && (*place)->value != opaque (i) % 7)
        place = &(*place)->next;
      if (*place)
        continue;
      *place = GC_malloc (sizeof **place); // remark: goes in the frame's region
      (*place)->value = i % 7;
      distinct++;
    }
  return distinct;
}

/* A node of a stack points only to older ones.  */
NOINLINE long
stacked (long count)
{
  struct node *top = NULL;
  long sum = 0;
  for (long i = 1; i <= count; i++)
    {
      struct node *node = GC_malloc (sizeof *node); // remark: goes in the frame's region
      *node = (struct node){ 1, top };
      top = node;
      if (opaque (i) % 2 == 0)
        sum += top->value, top = top->next;
    }
  return sum;
}

int
main (void)
{
  CHECK_STAYS (in_registers (opaque (20)), 12);
  CHECK_STAYS (in_memory (opaque (20)), 12);
  CHECK_STAYS (only_the_last_is_held (opaque (20)), 20);
  CHECK_MOVED (built_and_then_walked (opaque (20)), 20);
  CHECK_MOVED (distinct_values (opaque (20)), 7);
  CHECK_MOVED (stacked (opaque (20)), 10);
  return 0;
}
