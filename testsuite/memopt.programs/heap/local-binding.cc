/* The linker picks another unit's copy of an inline function, which was built
   to keep its argument.  A proof that rests on our copy must call our copy. */
// plain: @DIR@/local-binding.part.cc
// flags: -fno-lto
#include "local-binding.part.h"

NOINLINE static long
apply (long (*action) (const long *), const long *p)
{
  return action (p) + 1;
}

NOINLINE long
directly ()
{
  long *p = static_cast<long *> (GC_MALLOC (8)); // remark: becomes a local
  *p = 1;
  return opaque (outer (p));
}

NOINLINE long
as_a_callback (long which)
{
  long *p = static_cast<long *> (GC_MALLOC (8)); // remark: becomes a local
  *p = 1;
  return opaque (apply (which ? inner : outer, p));
}

int
main ()
{
  CHECK_CALL (directly (), 2, 1, 0);
  CHECK_EQUAL (kept () != nullptr, EITHER (0, 1));
  CHECK_CALL (as_a_callback (opaque (1)), 2, 1, 0);
  CHECK_EQUAL (kept () != nullptr, EITHER (0, 1));
  CHECK_EQUAL (from_the_other_unit (), 8);
  CHECK (kept ());
}
