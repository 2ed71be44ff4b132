/* Small blocks that escape come from the thread's lists, and are as the collector would have made them.  */
// needs: host

#define GC_THREADS
#include "check.h"

#include <gc/gc_inline.h>
#include <gc/gc_mark.h>
#include <pthread.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#define BLOCKS 20000L
#define THREADS 4
#define FIBER_BYTES 65536

struct node
{
  struct node *next;
  long *value;
};

NOINLINE void *
scanned (size_t size)
{
  return GC_malloc (size); // remark: comes from the thread's own list
}

NOINLINE void *
plain (size_t size)
{
  return GC_malloc_atomic (size); // remark: comes from the thread's own list
}

NOINLINE void *
large (void)
{
  return GC_malloc (4000); // never: direct
}

NOINLINE struct node *
push (struct node *list, long value)
{
  struct node *node = GC_malloc (sizeof *node);
  CHECK (!node->next && !node->value);
  node->next = list;
  node->value = GC_malloc_atomic (sizeof value);
  *node->value = value;
  return node;
}

/* Each has its kind, its zeros and its spare byte.  */
static void
check_sizes (void)
{
  for (size_t size = 0; size < 300; size++)
    for (int i = 0; i < 300; i++)
      {
        size_t got;
        char *block = scanned (size);
        CHECK_EQUAL (GC_get_kind_and_size (block, &got), 1);
        CHECK (got > size && got <= 2 * size + 32 && GC_base (block) == block);
        for (size_t at = 0; at < size; at++)
          CHECK_EQUAL (block[at], 0);
        memset (block, 0x5A, size);
        CHECK (GC_get_kind_and_size (plain (size), &got) == 0 && got > size && got <= 2 * size + 32);
        if (i % 3 == 0)
          GC_free (block);
      }
}

/* A block that was handed out twice would break a list.  */
static void *
check_list (void *collects)
{
  struct node *list = NULL;
  for (long i = 0; i < BLOCKS; i++)
    {
      list = push (list, i);
      if (collects && i % 997 == 0)
        GC_gcollect ();
      if (collects && i % 7 == 0)
        memset (GC_malloc_kind (sizeof *list, 1), 0x5A, sizeof *list);
    }
  for (long i = BLOCKS; i--; list = list->next)
    CHECK_EQUAL (*list->value, i);
  return list;
}

static void
check_threads (void)
{
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++)
    pthread_create (&threads[i], NULL, check_list, i % 2 ? threads : NULL);
  for (int i = 0; i < THREADS; i++)
    pthread_join (threads[i], NULL);
}

static void
check_fork (void)
{
  int status = 1;
  if (fork () == 0)
    _exit (check_list (&status) != NULL);
  CHECK (wait (&status) > 0 && status == 0);
}

/* A fiber that moves to another thread takes its blocks from that one's list.  */

static ucontext_t fiber, host;
static char *taken[2];

static void
run_fiber (void)
{
  for (int turn = 0; turn < 2; turn++)
    {
      for (int i = 0; i < 25; i++)
        taken[turn] = GC_malloc (200);
      swapcontext (&fiber, &host);
    }
}

static void *
resume (void *unused)
{
  swapcontext (&host, &fiber);
  return unused;
}

static void
check_fiber (void)
{
  static char stack[FIBER_BYTES];
  pthread_t thread;
  GC_expand_hp (1 << 24); /* No collection may find the fiber on a stack that it does not know.  */
  GC_gcollect ();
  getcontext (&fiber);
  fiber.uc_stack = (stack_t){ .ss_sp = stack, .ss_size = sizeof stack };
  makecontext (&fiber, run_fiber, 0);
  resume (NULL);
  long before = allocations ();
  pthread_create (&thread, NULL, resume, NULL);
  pthread_join (thread, NULL);
  CHECK (allocations () - before >= 16 && taken[0] != taken[1]);
}

/* Only a collection would take back the lists of threads that have ended.  */

static void *
make_and_free (void *unused)
{
  for (size_t size = 16; size < 256; size += 16)
    for (size_t bytes = 0; bytes < 5000; bytes += size)
      {
        keep (GC_malloc (size));
        GC_free (kept ());
      }
  return unused;
}

static void
check_without_collections (void)
{
  pthread_t thread;
  GC_disable ();
  size_t before = GC_get_memory_use ();
  for (int i = 0; i < 200; i++)
    {
      pthread_create (&thread, NULL, make_and_free, NULL);
      pthread_join (thread, NULL);
    }
  CHECK (GC_get_memory_use () < before + 1000000);
  GC_enable ();
}

static void
check_failure (void)
{
  GC_gcollect ();
  refuse_allocations (1);
  for (int i = 0; i < 100; i++)
    {
      keep (scanned (40));
      CHECK (!kept ());
    }
  refuse_allocations (0);
}

static long
calls_for_a_list (void)
{
  long before = allocations ();
  check_list (NULL);
  return allocations () - before;
}

int
main (void)
{
  GC_set_handle_fork (1);
  GC_INIT ();
  allow_batches (1);
  keep (large ());
  check_sizes ();
  if (AT_BEST)
    CHECK_EQUAL (calls_for_a_list () < BLOCKS / 4, EITHER (1, 0));
  check_list (&fiber);
  check_failure ();
  check_threads ();
  check_fork ();
  check_fiber ();
  check_without_collections ();
  GC_enable_incremental ();
  check_threads ();
  return 0;
}
