/* A body counts only if it is the one that runs, and a name only if it is the
   library's.  */
// plain: @DIR@/linkage.part.c
// flags: -fno-lto -Wno-deprecated-declarations
#include "check.h"

__attribute__ ((weak)) void
replaced (long *p)
{
  p[0] = 0;
}

NOINLINE long
to_a_weak_function (void)
{
  long *p = GC_MALLOC (8); // remark: 'replaced', which the linker may replace
  *p = 3;
  replaced (p);
  return *p;
}

NOINLINE void
reader (long *p)
{
  p[0]++;
}
void reader_alias (long *) __attribute__ ((alias ("reader")));

NOINLINE long
to_an_alias (void)
{
  long *p = GC_MALLOC (8); // remark: becomes a local
  reader_alias (p);
  return *p;
}

/* Not the collector's, though it has a name and a type that memopt knows.  */
NOINLINE void *
GC_malloc_stubborn (size_t n)
{
  static long calls[1];
  calls[0] += (long)n;
  return calls;
}

NOINLINE long
own_allocator (void)
{
  return ((long *)GC_malloc_stubborn (8))[opaque (0)];
}

/* A C program's own function, under a name of druntime's.  */
void gc_free (long *p);

NOINLINE long
own_function_in_another_unit (void)
{
  long *p = GC_MALLOC (8); // remark: passed to 'gc_free', whose body is not visible
  gc_free (p);
  return *p;
}

int
main (void)
{
  CHECK_CALL (to_a_weak_function (), 3, 1, 1);
  CHECK_EQUAL (*(long *)kept (), 3);
  CHECK_CALL (to_an_alias (), 1, 1, 0);
  CHECK_EQUAL (own_allocator (), 8);
  CHECK_EQUAL (own_allocator (), 16);
  CHECK_CALL (own_function_in_another_unit (), 5, 1, 1);
}
