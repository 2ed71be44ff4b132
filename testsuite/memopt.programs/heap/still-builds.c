/* What builds still builds, with no new warning; and code that must exist once is not copied.  */
#include "check.h"

NOINLINE long
formatted (const char *name)
{
  char path[64], *copy = GC_STRDUP (name); // remark: frame's region
  copy[0] = '_';
  snprintf (path, sizeof path, "/%s.log", copy);
  return path[opaque (1)];
}

int shown;

NOINLINE static int
weight (int n)
{
  int *weights = GC_MALLOC (4 * sizeof *weights); // remark: becomes a local
  weights[n & 3] = n;
  return weights[n >> 2 & 3];
}

/* Once WEIGHT calls nothing, GCC knows the range of SHOWN at the snprintf.  */
NOINLINE long
labelled (int n)
{
  char label[3];
  if (shown < 0 || shown > 500)
    return 0;
  n = weight (n);
  snprintf (label, sizeof label, "%d", shown);
  return label[0] + n;
}

/* Likewise where the call is made direct late.  */
NOINLINE long
labelled_through_a_table (int n)
{
  char label[3];
  int (*table[4]) (int);
  for (int i = 0; i < 4; i++)
    table[i] = weight;
  shown &= 511;
  n = table[2](n);
  snprintf (label, sizeof label, "%d", shown);
  return label[0] + n;
}

NOINLINE static void
trace (int n)
{
  int *record = GC_MALLOC (sizeof *record); // remark: is deleted
  *record = n;
}

/* Where the call goes altogether.  */
NOINLINE long
labelled_after_a_trace (int n)
{
  char label[3];
  shown &= 511;
  trace (n);
  snprintf (label, sizeof label, "%d", shown);
  return label[0];
}

NOINLINE static long
label_of (int number)
{
  char label[3];
  snprintf (label, sizeof label, "%d", number);
  return label[0];
}

/* Where GCC passes the range on.  */
NOINLINE long
labelled_by_a_callee (int n)
{
  shown &= 511;
  trace (n);
  return label_of (shown);
}

static const void *resume_at;

NOINLINE static long *
with_labels (long value)
{
  if (!resume_at)
    {
      resume_at = opaque (1) ? &&second : &&first;
      return NULL;
    }
  long *result = GC_MALLOC (sizeof *result);
  goto *resume_at;
first:
  *result = opaque (1);
second:
  *result += value;
  return result;
}

NOINLINE long
through_labels (long value)
{
  return *with_labels (value); // remark: code that memopt cannot change
}

NOINLINE long *
with_a_symbol (long value)
{
  long *result = GC_MALLOC (sizeof *result);
  __asm__ volatile("probe_point:");
  *result = value;
  return result;
}

NOINLINE long
through_assembly (long value)
{
  return *with_a_symbol (value); // remark: code that memopt cannot change
}

NOINLINE long *
plain (long value)
{
  long *result = GC_MALLOC (sizeof *result);
  *result = value;
  return result;
}

NOINLINE long
through_plain_code (long value)
{
  return *plain (value); // remark: frame's region
}

int
main (void)
{
  keep ("name");
  CHECK_CALL (formatted (kept ()), '_', 1, 0);
  CHECK_CALL (labelled ((int)opaque (5)), '0' + 5, 1, 0);
  CHECK_CALL (labelled_through_a_table ((int)opaque (5)), '0' + 5, 1, 0);
  CHECK_CALL (labelled_after_a_trace ((int)opaque (5)), '0', 1, 0);
  CHECK_CALL (labelled_by_a_callee ((int)opaque (5)), '0', 1, 0);
  keep (with_labels (opaque (0)));
  CHECK_CALL (through_labels (opaque (4)), 4, 1, 1);
  keep (with_a_symbol (opaque (0)));
  CHECK_CALL (through_assembly (opaque (5)), 5, 1, 1);
  CHECK_CALL (through_plain_code (opaque (6)), 6, 1, 0);
}
