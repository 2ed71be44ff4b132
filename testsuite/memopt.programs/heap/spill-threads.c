/* The collector's chunks with threads that come and go, contexts that move between them, jumps
   and fork.  */
// needs: host

#define GC_THREADS
#include "check.h"

#include <pthread.h>
#include <setjmp.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

/* Fill a block with MARK, call PAUSE, and return whether the block is still whole.  */
NOINLINE long
stays_whole (long size, char mark, void (*pause) (void))
{
  char *bytes = GC_malloc_atomic (size); // remark: goes on in a chunk
  memset (bytes, mark, size);
  pause ();
  long is_whole = 1;
  for (long i = 0; i < size; i++)
    is_whole &= bytes[i] == mark;
  return opaque (is_whole);
}

static void
do_nothing (void)
{
}

static void *
work (void *mark)
{
  for (int i = 0; i < 40; i++)
    CHECK (stays_whole (opaque (3000 + i % 20 * 500), (char)(intptr_t)mark, do_nothing));
  return NULL;
}

static void
in_a_thread (void *(*function) (void *))
{
  pthread_t thread;
  CHECK (pthread_create (&thread, NULL, function, NULL) == 0 && pthread_join (thread, NULL) == 0);
}

/* Each thread takes a few chunks, and they go with it.  */
static void
check_threads_in_turn (void)
{
  long alive = surviving_bytes (), before = allocations ();
  for (int i = 0; i < 100; i++)
    in_a_thread (work);
  CHECK (allocations () - before < EITHER (100 * 20, 100 * 41));
  CHECK (surviving_bytes () - alive < 100000);
}

static ucontext_t home, fibers[2];
static int running;

static void
yield (void)
{
  swapcontext (&fibers[running], &home);
}

static void
run_fiber (void)
{
  char mark = (char)(running + 1);
  for (;;)
    CHECK (stays_whole (opaque (5000), mark, yield));
}

static void *
resume_both (void *unused)
{
  for (int i = 0; i < 2 * WARM_ROUNDS; i++)
    running = i % 2, swapcontext (&home, &fibers[running]);
  return work (unused);
}

/* A chunk is taken in one thread, which then ends, and given back in another.  The collector
   cannot run on these stacks.  */
static void
check_moving_fibers (void)
{
  static char stacks[2][1 << 16];
  for (int i = 0; i < 2; i++)
    {
      getcontext (&fibers[i]);
      fibers[i].uc_stack = (stack_t){ .ss_sp = stacks[i], .ss_size = sizeof stacks[i] };
      makecontext (&fibers[i], run_fiber, 0);
    }
  GC_disable ();
  for (int i = 0; i < 60; i++)
    if (i % 3)
      in_a_thread (resume_both);
    else
      resume_both (NULL);
  GC_enable ();
}

static jmp_buf way_out;

static void
jump_out (void)
{
  longjmp (way_out, 1);
}

static void
check_longjmp (void)
{
  long alive = surviving_bytes ();
  for (volatile int i = 0; i < 500; i++)
    if (!setjmp (way_out))
      stays_whole (opaque (20000), 1, jump_out);
  work (NULL);
  CHECK (surviving_bytes () - alive < 100000);
}

static void
work_in_a_child (void)
{
  pid_t child = fork ();
  if (!child)
    _exit (work ((void *)9) != NULL);
  int status;
  CHECK (waitpid (child, &status, 0) == child && status == 0);
}

static pthread_barrier_t together;

static void
wait_for_all (void)
{
  pthread_barrier_wait (&together);
}

static void *
work_and_idle (void *mark)
{
  work (mark);
  CHECK (stays_whole (opaque (4000), (char)(intptr_t)mark, wait_for_all));
  scribble ();
  wait_for_all ();
  wait_for_all ();
  return NULL;
}

/* The threads have chunks at the same time, and hold none when they are idle.  */
static void
check_threads_together (void)
{
  enum
  {
    THREADS = 64
  };
  pthread_t threads[THREADS];
  long alive = surviving_bytes ();
  pthread_barrier_init (&together, NULL, THREADS + 1);
  for (intptr_t i = 0; i < THREADS; i++)
    CHECK (pthread_create (&threads[i], NULL, work_and_idle, (void *)i) == 0);
  wait_for_all ();
  GC_gcollect ();
  wait_for_all ();
  CHECK (surviving_bytes () - alive < THREADS * 8000L);
  wait_for_all ();
  for (int i = 0; i < THREADS; i++)
    pthread_join (threads[i], NULL);
}

int
main (void)
{
  GC_set_handle_fork (1);
  GC_INIT ();
  GC_expand_hp (16 << 20);
  check_threads_in_turn ();
  check_moving_fibers ();
  CHECK (stays_whole (opaque (4000), 3, work_in_a_child));
  check_threads_together ();
  check_longjmp ();
  return 0;
}
