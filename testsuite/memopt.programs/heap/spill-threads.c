/* Chunks with threads that come and go, contexts that move between them, jumps and fork.  */
// plain: @DIR@/../../support/count-manual.c
// needs: host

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
  char *bytes = malloc (size); // remark: goes on in a chunk
  memset (bytes, mark, size);
  pause ();
  long is_whole = 1;
  for (long i = 0; i < size; i++)
    is_whole &= bytes[i] == mark;
  free (bytes);
  return opaque (is_whole);
}

static void
do_nothing (void)
{
}

static void *
work (void *mark)
{
  for (int i = 0; i < 20; i++)
    CHECK (stays_whole (opaque (3000 + i * 500), (char)(intptr_t)mark, do_nothing));
  return NULL;
}

static void
in_a_thread (void *(*function) (void *))
{
  pthread_t thread;
  CHECK (pthread_create (&thread, NULL, function, NULL) == 0 && pthread_join (thread, NULL) == 0);
}

/* More threads than there are caches, one after another.  Each frees its chunks.  */
static void
check_threads_in_turn (void)
{
  in_a_thread (work);
  long live = live_blocks (), before = allocations ();
  for (int i = 0; i < 300; i++)
    in_a_thread (work);
  CHECK_EQUAL (live_blocks (), live);
  CHECK (allocations () - before < EITHER (300 * 8, 300 * 24));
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
  for (running = 0; running < 2; running++)
    swapcontext (&home, &fibers[running]);
  return unused;
}

/* Each chunk is taken in one thread, which then ends, and given back in another.  */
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
  long live = live_blocks ();
  for (int i = 0; i < 1000; i++)
    if (i % 3)
      in_a_thread (resume_both);
    else
      resume_both (NULL);
  CHECK (live_blocks () - live < 10);
}

#define ROUNDS 40

NOINLINE long
use_the_collector (long size)
{
  char *bytes = GC_malloc_atomic (size); // remark: goes on in a chunk
  memset (bytes, 1, size);
  return opaque (bytes[opaque (size - 1)]);
}

static void
run_once (void)
{
  CHECK (stays_whole (opaque (5000), 1, yield));
}

static void *
resume_first (void *unused)
{
  running = 0;
  swapcontext (&home, &fibers[0]);
  return unused;
}

static pthread_barrier_t turn;

static void *
keep_resuming (void *unused)
{
  for (int i = 0; i < ROUNDS; i++)
    {
      pthread_barrier_wait (&turn);
      resume_first (NULL);
      pthread_barrier_wait (&turn);
    }
  return unused;
}

/* Chunks that end in other threads are freed, though this one takes other kinds in between.  */
static void
check_mixed_kinds (void)
{
  static char stack[1 << 16];
  pthread_t other;
  pthread_barrier_init (&turn, NULL, 2);
  CHECK (pthread_create (&other, NULL, keep_resuming, NULL) == 0);
  long live = live_blocks ();
  for (int i = 0; i < ROUNDS; i++)
    {
      GC_gcollect ();
      CHECK (use_the_collector (opaque (5000)));
      getcontext (&fibers[0]);
      fibers[0].uc_stack = (stack_t){ .ss_sp = stack, .ss_size = sizeof stack };
      fibers[0].uc_link = &home;
      makecontext (&fibers[0], run_once, 0);
      resume_first (NULL);
      pthread_barrier_wait (&turn);
      pthread_barrier_wait (&turn);
    }
  pthread_join (other, NULL);
  CHECK (live_blocks () - live < 10);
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
  for (volatile int i = 0; i < 50; i++)
    if (!setjmp (way_out))
      stays_whole (opaque (200000), 1, jump_out);
  work (NULL);
}

/* No chunk can be given back on a computed goto.  */
NOINLINE long
interpret (const char *code, long size)
{
  const void *const steps[] = { &&halt, &&load, &&use };
  char *kept = NULL;
  long sum = 0;
  goto *steps[(int)*code++];
load:
  kept = calloc (size, 1); // never: spill
  goto *steps[(int)*code++];
use:
  sum += kept[opaque (size - 1)] + 1;
  free (kept);
  goto *steps[(int)*code++];
halt:
  return sum;
}

NOINLINE long
within_one_step (long step, long size)
{
  const void *const steps[] = { &&halt, &&work };
  long sum = 0;
  goto *steps[step];
work:;
  char *bytes = calloc (size, 1); // remark: goes on in a chunk
  sum += bytes[opaque (size - 1)] + 1;
  free (bytes);
  goto *steps[sum < 3];
halt:
  return sum;
}

static void
check_computed_gotos (void)
{
  long live = live_blocks ();
  for (int i = 0; i < 20; i++)
    {
      CHECK_EQUAL (interpret ("\1\2\1\2", opaque (5000)), 2);
      CHECK_EQUAL (within_one_step (opaque (1), opaque (5000)), 3);
    }
  CHECK (live_blocks () - live < 3);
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
work_together (void *mark)
{
  CHECK (stays_whole (opaque (4000), (char)(intptr_t)mark, wait_for_all));
  return work (mark);
}

/* More threads at once than there are caches.  */
static void
check_threads_together (void)
{
  enum
  {
    THREADS = 300
  };
  pthread_t threads[THREADS];
  pthread_barrier_init (&together, NULL, THREADS);
  for (intptr_t i = 0; i < THREADS; i++)
    CHECK (pthread_create (&threads[i], NULL, work_together, (void *)i) == 0);
  for (int i = 0; i < THREADS; i++)
    pthread_join (threads[i], NULL);
}

int
main (void)
{
  check_threads_in_turn ();
  check_mixed_kinds ();
  check_moving_fibers ();
  CHECK (stays_whole (opaque (4000), 3, work_in_a_child));
  check_threads_together ();
  check_computed_gotos ();
  check_longjmp ();
  return 0;
}
