/* Ways to use the heap in which a region could cost more than it saves.

     extremes PATTERN SIZE THREADS

   The work in all is about the same, whatever the size and the threads.  */

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef COLLECTED
#define GC_THREADS
#include <gc.h>
#define allocate GC_malloc
#define allocate_data GC_malloc_atomic
#define resize GC_realloc
#define release(block) (void)(block)
#else
#define GC_INIT()
#define allocate malloc
#define allocate_data malloc
#define resize realloc
#define release free
#endif

#define NOINLINE __attribute__ ((noinline))

enum
{
  WORK = 1 << 20,
  MOST_THREADS = 64
};

struct node
{
  struct node *next;
  long value;
};

static char *text;

NOINLINE static long
scratch (long size)
{
  const char *from = text;
  char *copy = allocate_data (size);
  for (long i = 0; i < size; i++)
    copy[i] = from[i];
  long found = memchr (copy, 1, size) != NULL;
  release (copy);
  return found + 1;
}

NOINLINE static long
list (long size)
{
  struct node *head = NULL;
  for (long i = 0; i < size; i++)
    {
      struct node *node = allocate (sizeof *node);
      *node = (struct node){ head, i };
      head = node;
    }
  long sum = 0;
  for (struct node *next; head; head = next)
    {
      next = head->next, sum += head->value;
      release (head);
    }
  return sum;
}

NOINLINE static long
queue (long size)
{
  struct node *head = allocate (sizeof *head), *tail = head;
  for (long i = 0; i < size; i++)
    {
      tail = tail->next = allocate (sizeof *tail);
      tail->value = i;
      struct node *first = head;
      head = head->next;
      release (first);
    }
  long last = head->value;
  release (head);
  return last;
}

/* A queue that grows to a length, and then keeps that.  */
NOINLINE static long
window (long size)
{
  struct node *head = allocate (sizeof *head), *tail = head;
  for (long i = 0; i < size; i++)
    {
      tail = tail->next = allocate (sizeof *tail);
      *tail = (struct node){ NULL, i };
      struct node *first = head;
      if (i < size / 7)
        continue;
      head = head->next;
      release (first);
    }
  long first = head->value;
  for (struct node *next; head; head = next)
    {
      next = head->next;
      release (head);
    }
  return first;
}

NOINLINE static long
growing (long size)
{
  int *odd = allocate_data (sizeof *odd), *even = allocate_data (sizeof *even);
  for (long i = 0; i < size / 8 + 1; i++)
    {
      odd = resize (odd, (i + 1) * sizeof *odd);
      even = resize (even, (i + 1) * sizeof *even);
      odd[i] = even[i] = (int)i;
    }
  long sum = odd[size / 16] + even[size / 8];
  release (odd);
  release (even);
  return sum;
}

NOINLINE static long
shrinking (long size)
{
  char *rest = memset (allocate_data (size), 1, size);
  char *other = allocate_data (8);
  long sum = 0;
  for (long left = size; left > 0; left -= 4)
    {
      rest = resize (rest, left);
      other[left % 8] = rest[left - 1];
      sum += other[left % 8];
    }
  release (other);
  release (rest);
  return sum;
}

static const struct
{
  const char *name;
  long (*run) (long);
} patterns[] = { { "scratch", scratch },
                 { "list", list },
                 { "queue", queue }, { "window", window },
                 { "growing", growing },
                 { "shrinking", shrinking } };

static long (*pattern) (long), size, rounds;
static pthread_barrier_t end;

/* A thread stays until all are done, with whatever it has kept.  */
static void *
work (void *sum)
{
  for (long i = 0; i < rounds; i++)
    *(long *)sum += pattern (size);
  pthread_barrier_wait (&end);
  return NULL;
}

int
main (int count, char **words)
{
  GC_INIT ();
  for (size_t i = 0; count == 4 && i < sizeof patterns / sizeof *patterns; i++)
    if (strcmp (patterns[i].name, words[1]) == 0)
      pattern = patterns[i].run;
  if (!pattern)
    return EXIT_FAILURE;
  size = strtol (words[2], NULL, 10);
  long threads = strtol (words[3], NULL, 10), sums[MOST_THREADS] = { 0 };
  rounds = WORK / size / threads + 1;
  text = calloc (size, 1);
  pthread_t running[MOST_THREADS];
  pthread_barrier_init (&end, NULL, threads);
  for (long i = 0; i < threads; i++)
    pthread_create (&running[i], NULL, work, &sums[i]);
  for (long i = 0; i < threads; i++)
    pthread_join (running[i], NULL);
  printf ("%ld\n", sums[threads - 1]);
  return EXIT_SUCCESS;
}
