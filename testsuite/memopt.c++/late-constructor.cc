/* The caller is compiled before the constructor, while GCC's summary still
   says that the constructor overwrites the whole object.  */
// flags: -fno-toplevel-reorder
#include "check.h"

#include <new>

struct Tally
{
  long given, others[3];
  NOINLINE explicit Tally (long value);
};

NOINLINE long
total (const Tally *tally)
{
  return tally->given + tally->others[0] + tally->others[2];
}

NOINLINE long
constructed (long value)
{
  void *block = GC_MALLOC (sizeof (Tally)); // remark: becomes a local
  return total (new (block) Tally (value)) + 1;
}

Tally::Tally (long value) : given (value) {}

int
main ()
{
  CHECK_CALL (constructed (opaque (1)), 2, 1, 0);
}
