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

/* The summary of a function that calls the constructor says the same.  */
struct Score
{
  long given, others[3];
  NOINLINE explicit Score (long value);
};

NOINLINE long
total (const Score *score)
{
  return score->given + score->others[1];
}

NOINLINE void
construct_in (void *block, long value)
{
  new (block) Score (value);
}

NOINLINE long
constructed_by_a_callee (long value)
{
  void *block = GC_MALLOC (sizeof (Score)); // remark: becomes a local
  construct_in (block, value);
  return total (static_cast<Score *> (block)) + 1;
}

Tally::Tally (long value) : given (value) {}
Score::Score (long value) : given (value) {}

int
main ()
{
  CHECK_CALL (constructed (opaque (1)), 2, 1, 0);
  CHECK_CALL (constructed_by_a_callee (opaque (1)), 2, 1, 0);
}
