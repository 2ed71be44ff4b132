/* Pointers in live promoted and scalarized objects are roots, in any thread.
   With "scrub", those in dead ones are not.  */
// arguments: enable=scrub

#define GC_THREADS
#define GC_NO_THREAD_REDIRECTS
#include "check.h"

#include <pthread.h>
#include <semaphore.h>

#define VISIBLE __attribute__ ((noinline, noclone))

static __attribute__ ((noipa)) long *
new_target (long value)
{
  long *target = GC_malloc (64);
  *target = value;
  return target;
}

static VISIBLE void
hold (long **holder, long value)
{
  holder[1] = new_target (value);
}

static NOINLINE long
in_a_slot_and_a_region (size_t size)
{
  long **fixed = GC_malloc (16);   // remark: becomes a local
  long **sized = GC_malloc (size); // remark: frame's region
  hold (fixed, 1);
  hold (sized, 20);
  churn ();
  return *fixed[1] + *sized[1];
}

static NOINLINE long
in_registers (const char *name)
{
  struct
  {
    char name[8];
    long *target;
  } first, second;
  first.target = new_target (300);
  memcpy (&first, name, 7);
  memcpy (&second, &first, sizeof first);
  churn ();
  return *second.target + second.name[1];
}

#define ROW_LENGTH 20

struct row
{
  long *targets[ROW_LENGTH];
};

/* The blocks are large enough to set off collections.  */
static VISIBLE void
fill_row (struct row *row)
{
  for (int i = 0; i < ROW_LENGTH; i++)
    {
      row->targets[i] = GC_malloc (100000);
      *row->targets[i] = i;
    }
}

static __attribute__ ((noipa)) long
copied_to_unscanned_memory (long index)
{
  struct row *rows = malloc (100 * sizeof *rows), row;
  fill_row (&row);
  rows[index] = row; // remark: the destination may be in use
  long intact = 0;
  for (int i = 0; i < ROW_LENGTH; i++)
    intact += *rows[index].targets[i] == i;
  free (rows);
  return intact;
}

static void *
run (void *result)
{
  keep ("a\0cdefgh");
  *(long *)result = in_a_slot_and_a_region (opaque (16)) + in_registers (kept ());
  return NULL;
}

static sem_t start;

static void *
run_when_told (void *result)
{
  while (sem_wait (&start) != 0)
    continue;
  return run (result);
}

/* The collector sends no signal to a thread that it knows to be blocked.  Under qemu-i386 7.2, a
   signal would leave this one with the other's thread pointer.  */
static void *
start_and_join (void *thread)
{
  sem_post (&start);
  CHECK (pthread_join (*(pthread_t *)thread, NULL) == 0);
  return NULL;
}

static const long secret = 0x1b2b3b4b;

static VISIBLE uintptr_t
plant (long *holder)
{
  holder[3] = secret;
  return opaque (0);
}

/* How often the secret is in the frame of the caller, which is below ABOVE.  */
static __attribute__ ((noipa)) long
count_secrets (const char *above)
{
  long count = 0;
  const volatile long *word = __builtin_frame_address (0);
  for (; (const char *)word < above; word++)
    count += *word == secret;
  return count;
}

static NOINLINE long
after_death (const char *above, size_t size)
{
  long *fixed = GC_malloc (32), *sized = GC_malloc (size);
  plant (fixed);
  plant (sized);
  long alive = count_secrets (above);
  if (opaque (fixed[opaque (2)] + sized[opaque (2)]) != 0)
    return -1;
  return alive * 10 + count_secrets (above);
}

int
main (void)
{
  GC_INIT ();
  for (int i = 0; i < 20; i++)
    CHECK_EQUAL (copied_to_unscanned_memory (i), ROW_LENGTH);
  long result = 0;
  run (&result);
  CHECK_EQUAL (result, 321);
  pthread_t thread;
  result = 0;
  CHECK (!sem_init (&start, 0, 0) && !GC_pthread_create (&thread, NULL, run_when_told, &result));
  GC_do_blocking (start_and_join, &thread);
  CHECK_EQUAL (result, 321);
  CHECK_CALL (after_death (__builtin_frame_address (0), opaque (32)), EITHER (20, 0), 2, 0);
  return 0;
}
