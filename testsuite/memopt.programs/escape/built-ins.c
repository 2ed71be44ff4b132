/* Atomic operations and copies of a va_list.  */
// remarks: host

#include "check.h"

#include <stdarg.h>

struct counted
{
  long count;
  long *payload;
};

NOINLINE long
counts_atomically (long value)
{
  struct counted *counted = GC_MALLOC (sizeof *counted); // remark: becomes a local
  long expected = value;
  __atomic_fetch_add (&counted->count, value, __ATOMIC_SEQ_CST);
  __atomic_compare_exchange_n (&counted->count, &expected, 9, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  return __atomic_load_n (&counted->count, __ATOMIC_SEQ_CST);
}

static long *published;

NOINLINE long
is_published (long value)
{
  long *block = GC_MALLOC (sizeof *block); // never: local
  *block = value;
  __atomic_store_n (&published, block, __ATOMIC_RELEASE);
  return value;
}

NOINLINE long
is_read_atomically (long value)
{
  struct counted holder = { 0, GC_MALLOC (sizeof (long)) }; // never: local
  *holder.payload = value;
  published = __atomic_exchange_n (&holder.payload, NULL, __ATOMIC_SEQ_CST);
  return value;
}

#define FROM_A_COPY(name, use)                                                                                                   \
  NOINLINE static long name (int count, ...)                                                                                     \
  {                                                                                                                              \
    va_list list, copy;                                                                                                          \
    va_start (list, count);                                                                                                      \
    va_copy (copy, list);                                                                                                        \
    long *block = va_arg (copy, long *);                                                                                         \
    va_end (copy);                                                                                                               \
    va_end (list);                                                                                                               \
    use;                                                                                                                         \
    return *block += count > 0;                                                                                                  \
  }

FROM_A_COPY (bump, )
FROM_A_COPY (bump_and_publish, published = block)

NOINLINE long
through_a_copy (void)
{
  return opaque (bump (1, GC_MALLOC (sizeof (long)))); // remark: becomes a local
}

NOINLINE long
kept_through_a_copy (void)
{
  return opaque (bump_and_publish (1, GC_MALLOC (sizeof (long)))); // never: local
}

#ifdef __x86_64__
NOINLINE __attribute__ ((ms_abi)) static long
publish_in_another_abi (int count, ...)
{
  __builtin_ms_va_list list, copy;
  __builtin_ms_va_start (list, count);
  __builtin_ms_va_copy (copy, list);
  published = va_arg (copy, long *); // NOLINT(clang-analyzer-valist.Uninitialized)
  return ++*published;
}
#else
FROM_A_COPY (publish_in_another_abi, published = block)
#endif

int
main (void)
{
  CHECK_CALL (counts_atomically (opaque (4)), 9, 1, 0);
  CHECK_CALL (is_published (opaque (5)), 5, 1, 1);
  CHECK_EQUAL (*published, 5);
  CHECK_CALL (is_read_atomically (opaque (6)), 6, 1, 1);
  CHECK_EQUAL (*published, 6);
#ifndef __aarch64__ /* There a va_list is copied as plain data.  */
  CHECK_CALL (through_a_copy (), 1, 1, 0);
#endif
  CHECK_CALL (kept_through_a_copy (), 1, 1, 1);
  CHECK_EQUAL (*published, 1);
  CHECK_CALL (publish_in_another_abi (1, GC_MALLOC (sizeof (long))), 1, 1, 1);
  return 0;
}
