/* Blocks from malloc and its kin.  */
// arguments: disable=spill
// plain: @DIR@/../../support/count-manual.c

#include "check.h"

#define VISIBLE __attribute__ ((noinline, noclone))

static VISIBLE long
total (long *items, long count)
{
  long sum = 0;
  for (long i = 0; i < count; i++)
    sum += items[i] = i + 1;
  return sum;
}

static NOINLINE long
early_exits (long count)
{
  long *items = malloc (8 * sizeof *items); // remark: becomes a local
  if (!items)
    return -1;
  if (count > 8)
    {
      free (items);
      return -2;
    }
  long sum = total (items, count);
  free (items);
  return sum;
}

static NOINLINE long
zeroed (size_t count)
{
  long *items = calloc (count, sizeof *items); // remark: frame's region
  if (!items)
    return -1;
  long sum = items[count - 1];
  sum += total (items, (long)count);
  free (items);
  return sum;
}

static NOINLINE long
aligned (void)
{
  long *items = aligned_alloc (64, 128); // remark: becomes a local
  long sum = total (items, 4) + opaque ((long)((uintptr_t)items % 64));
  free (items);
  return sum;
}

static NOINLINE long
copied (const char *text)
{
  char *all = strdup (text);      // remark: frame's region
  char *part = strndup (text, 3); // remark: frame's region
  all[0] = part[2];
  long result = (long)strlen (part) * 1000 + all[opaque (0)];
  free (all);
  free (part);
  return result;
}

static NOINLINE long
grown (long count)
{
  long *items = NULL, sum = 0;
  for (long i = 0; i < count; i++)
    {
      if (i % 8 == 0)
        items = realloc (items, (i + 8) * sizeof *items); // remark: region
      items[i] = i;
    }
  for (long i = 0; i < count; i++)
    sum += items[i];
  free (items);
  return sum;
}

static NOINLINE long
consume (long *items)
{
  long sum = total (items, 3);
  free (items);
  return sum;
}

static NOINLINE long
freed_by_callee (void)
{
  return opaque (consume (malloc (24))); // remark: frame's region
}

static NOINLINE long
either (long *theirs)
{
  long *items = theirs ? theirs : malloc (24); // remark: frame's region
  long sum = total (items, 3);
  free (items);
  return sum;
}

static NOINLINE long
freed_by_pointer (void)
{
  void (*volatile release) (void *) = free;
  long *items = malloc (24); // remark: stays on the heap
  long sum = total (items, 3);
  release (items);
  return sum;
}

static NOINLINE long
handed_over (void)
{
  long *items = malloc (24); // remark: stays on the heap
  long sum = total (items, 3);
  keep (items);
  return sum;
}

int
main (void)
{
  long live = live_blocks ();
  CHECK_CALL (early_exits (opaque (4)), 10, 1, 0);
  CHECK_CALL (early_exits (opaque (9)), -2, 1, 0);
  CHECK_CALL (zeroed (opaque (4)), 10, 1, 0);
  CHECK_CALL (zeroed (opaque (1000)), 500500, 1, 1);
  CHECK_CALL (zeroed (opaque (-1) / 4UL + 2), -1, 1, 1);
  CHECK_CALL (aligned (), 10, 1, 0);
  keep ("abcdef");
  CHECK_CALL (copied (kept ()), 3000 + 'c', 2, 0);
  CHECK_CALL (grown (opaque (24)), 276, 3, 0);
  CHECK_EQUAL (grown (opaque (1000)), 499500);
  CHECK_CALL (freed_by_callee (), 6, 1, 0);
  keep (NULL);
  CHECK_CALL (either (kept ()), 6, 1, 0);
  keep (malloc (24));
  // NOLINTNEXTLINE(clang-analyzer-unix.Malloc)
  CHECK_CALL (either (kept ()), 6, 0, 0);
  CHECK_CALL (freed_by_pointer (), 6, 1, 1);
  CHECK_CALL (handed_over (), 6, 1, 1);
  free (kept ());
  CHECK_EQUAL (live_blocks (), live);
  return 0;
}
