/* No allocator call is moved or added past a lock, errno, a weak link or a finalizer.  */
// arguments: disable=spill
// plain: @DIR@/../../support/count-manual.c
#include "check.h"
#include "hostile.h"

#include <errno.h>

// NOLINTBEGIN(clang-analyzer-unix.Malloc)

struct job
{
  long id, error;
};

NOINLINE long
nothing_in_between (long id)
{
  struct job *job = malloc (sizeof *job); // remark: until it escapes
  job->id = id;
  if (__builtin_expect (id == 7, 0))
    keep (job);
  return job->id;
}

NOINLINE long
errno_in_between (long id)
{
  struct job *job = malloc (sizeof *job); // remark: stays on the heap
  job->id = id;
  if (__builtin_expect (fail_with (EBADF) == -id, 0))
    {
      job->error = errno;
      keep (job);
      return job->error;
    }
  return job->id;
}

NOINLINE long
errno_is_set_directly (long id)
{
  struct job *job = malloc (sizeof *job); // remark: stays on the heap
  job->id = id;
  errno = EDOM;
  if (__builtin_expect (id == 7, 0))
    keep (job);
  return *(volatile int *)&errno;
}

NOINLINE long
lock_in_between (long id)
{
  struct job *job = GC_MALLOC (sizeof *job); // remark: stays on the heap
  job->id = id;
  take_lock ();
  if (__builtin_expect (id == 7, 0))
    keep (job);
  return drop_lock ();
}

static struct weak_link link;

/* The link is tested and then followed, with no allocation in between.  */
NOINLINE long
weak_link_in_between (long id)
{
  struct job *job = GC_MALLOC (sizeof *job); // remark: stays on the heap
  job->id = id;
  if (__builtin_expect (link.target != 0, 0))
    {
      job->error = *(volatile uintptr_t *)&link.target == 0;
      keep (job);
      return job->error;
    }
  return 0;
}

NOINLINE static void
link_to_garbage (void)
{
  link_weakly (&link, open_resource (0));
}

NOINLINE long
dies_under_the_lock (long index)
{
  long *table = GC_MALLOC (4096); // never: free
  table[opaque (3)] = 5;
  take_lock ();
  long value = table[index];
  return value + drop_lock ();
}

NOINLINE long
returns_with_the_lock (long index)
{
  long *table = GC_MALLOC (4096); // never: free
  table[opaque (3)] = 5;
  take_lock ();
  return table[index];
}

NOINLINE long
dies_after_a_failure (long index)
{
  long *table = GC_MALLOC (4096); // never: free
  table[opaque (3)] = 5;
  fail_with (EBADF);
  return table[index];
}

int
main (void)
{
  be_hostile (1);
  CHECK_CALL (nothing_in_between (opaque (1)), 1, 1, 0);
  CHECK_CALL (nothing_in_between (opaque (7)), 7, 1, 1);
  CHECK_CALL (errno_in_between (opaque (1)), EBADF, 1, 1);
  CHECK_CALL (errno_is_set_directly (opaque (7)), EDOM, 1, 1);
  CHECK_CALL (lock_in_between (opaque (7)), 0, 1, 1);
  link_to_garbage ();
  CHECK_CALL (weak_link_in_between (1), 0, 1, 1);
  for (int i = 0; i < 3; i++)
    {
      CHECK_CALL (dies_under_the_lock (opaque (3)), 5, 1, 1);
      CHECK_CALL (returns_with_the_lock (opaque (3)), 5, 1, 1);
      CHECK_EQUAL (drop_lock (), 0);
      long value = dies_after_a_failure (opaque (3));
      CHECK_EQUAL (errno, EBADF);
      CHECK_EQUAL (value, 5);
    }
}

// NOLINTEND(clang-analyzer-unix.Malloc)
