/* Memory for the parts written in plain C.  */

#include "support/plain.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *
must_exist (void *memory)
{
  if (!memory)
    {
      fputs ("memopt: out of memory\n", stderr);
      exit (EXIT_FAILURE);
    }
  return memory;
}

void *
array_make_room (void *items, int count, int *capacity, size_t size)
{
  if (count < *capacity)
    return items;
  *capacity = *capacity ? *capacity * 2 : 2;
  return must_exist (realloc (items, (size_t)*capacity * size));
}

void *
allocate_zeroed (size_t count, size_t size)
{
  return must_exist (calloc (count ? count : 1, size));
}

char *
copy_text (const char *text, size_t length)
{
  return memcpy (allocate_zeroed (length + 1, 1), text, length);
}
