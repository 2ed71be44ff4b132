/* Unseen code may call the program again, unless it is said not to or is the C library.  */
// arguments: disable=spill
// plain: @DIR@/unseen-recursion.part.c
// frame: by_name 128 by_kept_address 128

#include "check.h"

long call_by_name (long depth), call_handler (long depth);
void set_handler (long (*handler) (long));
__attribute__ ((leaf)) long twice (long value);

#define WITH_A_BLOCK(name, call)                                                                                                 \
  NOINLINE long name (long depth)                                                                                                \
  {                                                                                                                              \
    char *p = GC_MALLOC_ATOMIC (1000);                                                                                           \
    snprintf (p, 1000, "%ld", depth % 10);                                                                                       \
    long below = call;                                                                                                           \
    return below + strtol (p, NULL, 10);                                                                                         \
  }

WITH_A_BLOCK (by_name, call_by_name (depth))                // remark: unseen code may call again
static WITH_A_BLOCK (by_kept_address, call_handler (depth)) // remark: unseen code may call again
    static WITH_A_BLOCK (out_of_reach, call_by_name (0))    // remark: becomes a local
    WITH_A_BLOCK (above_a_leaf, twice (depth))              // remark: becomes a local
    WITH_A_BLOCK (above_the_library, fflush (stdout))       // remark: becomes a local

    int main (void)
{
  set_handler (by_kept_address);
  CHECK_EQUAL (by_name (opaque (10000)), 45000);
  CHECK_EQUAL (call_handler (opaque (10000)), 45000);
  CHECK_MOVED (out_of_reach (opaque (3)), 3);
  CHECK_MOVED (above_a_leaf (opaque (3)), 9);
  CHECK_MOVED (above_the_library (opaque (3)), 3);
  return 0;
}
