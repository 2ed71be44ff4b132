/* The analysis on its own: every transformation is off.  */
// arguments: disable=all
#include "check.h"

NOINLINE static long *
make (void)
{
  return GC_MALLOC (8); // remark: outlives the function // remark: returned to the caller
}

NOINLINE static void
make_into (long **result)
{
  *result = GC_MALLOC (8); // remark: outlives the function // remark: where the caller can reach
}

NOINLINE long
verdicts (void)
{
  long *local = GC_MALLOC (8); // remark: does not escape // remark: 'local' is disabled
  long *gone = GC_MALLOC (8);  // remark: 'GC_malloc' escapes
  long *made = make ();        // remark: through 'make*' does not escape
  long *lost = make ();        // remark: through 'make*' escapes
  long *given;
  make_into (&given); // remark: through 'make_into*' does not escape
  keep (gone);
  keep (lost);
  return local[opaque (0)] + made[opaque (0)] + given[opaque (0)];
}

int
main (void)
{
  CHECK_CALL (verdicts (), 0, 5, 5);
}
