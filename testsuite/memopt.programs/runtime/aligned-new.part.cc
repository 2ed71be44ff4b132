#include "check.h"

#include <new>

void *
operator new (size_t size)
{
  count_allocation ();
  return aligned_alloc (128, (size + 128) / 128 * 128);
}

void
operator delete (void *block) noexcept
{
  free (block);
}

void
operator delete (void *block, size_t) noexcept
{
  free (block);
}
