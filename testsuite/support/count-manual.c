/* Makes malloc and its kin count as allocations, counts the blocks that
   are live, and shows the calls to the hostile collector.  glibc's free would
   end the program if it were given a stack address.  */

#include "check.h"
#include "hostile.h"

#include <errno.h>
#include <malloc.h>

void *__libc_malloc (size_t size);
void *__libc_calloc (size_t count, size_t size);
void *__libc_memalign (size_t alignment, size_t size);
void *__libc_realloc (void *block, size_t size);
void __libc_free (void *block);

static long live, bytes;

static void
count (void *block, long sign)
{
  if (!block)
    return;
  __atomic_fetch_add (&live, sign, __ATOMIC_RELAXED);
  __atomic_fetch_add (&bytes, sign * (long)malloc_usable_size (block),
                      __ATOMIC_RELAXED);
}

static void *
counted (void *block)
{
  count_allocation ();
  count (block, 1);
  enter_allocator ();
  return leave_allocator (block);
}

void *
malloc (size_t size)
{
  return counted (__libc_malloc (size));
}

void *
calloc (size_t nmemb, size_t size)
{
  return counted (__libc_calloc (nmemb, size));
}

void *
aligned_alloc (size_t alignment, size_t size)
{
  return counted (__libc_memalign (alignment, size));
}

/* Some builds of libstdc++ use this for aligned objects.  */
int
posix_memalign (void **memptr, size_t alignment, size_t size)
{
  *memptr = aligned_alloc (alignment, size);
  return *memptr ? 0 : ENOMEM;
}

void *
realloc (void *ptr, size_t size)
{
  count (ptr, -1);
  return counted (__libc_realloc (ptr, size));
}

void
free (void *ptr)
{
  count (ptr, -1);
  enter_allocator ();
  spoil_block (ptr, malloc_usable_size (ptr));
  __libc_free (ptr);
  leave_allocator (NULL);
}

long
live_blocks (void)
{
  return live;
}

long
live_bytes (void)
{
  return bytes;
}
