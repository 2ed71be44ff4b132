/* Ways to get at a block, or to count on its place, without a pointer to it.  */
// plain: @DIR@/../../support/count-manual.c

#include "check.h"
#include "distances.h"

// NOLINTBEGIN(clang-analyzer-unix.Malloc,performance-no-int-to-ptr)

struct buffer
{
  char *start, *cursor;
};

NOINLINE static void
rebase (struct buffer *buffer, char *moved)
{
  long shift = moved - buffer->start;
  buffer->start += shift;
  buffer->cursor += shift;
}

NOINLINE static void
grow (struct buffer *buffer, long size)
{
  char *moved = malloc (size), *old = buffer->start; // never: region
  snprintf (moved, size, "%s", old);
  rebase (buffer, moved);
  free (old);
}

NOINLINE long
follows_a_move (long size)
{
  struct buffer buffer;
  buffer.cursor = buffer.start = malloc (size); // remark: in a difference of pointers
  snprintf (buffer.start, size, "%ld", size);
  grow (&buffer, 2 * size);
  scribble ();
  long value = strtol (buffer.cursor, NULL, 10);
  free (buffer.start);
  return value;
}

NOINLINE static long
length (const struct buffer *buffer)
{
  return buffer->cursor - buffer->start;
}

NOINLINE long
measures_itself (long size)
{
  struct buffer buffer;
  buffer.start = malloc (size); // remark: goes in the frame's region
  buffer.cursor = buffer.start + snprintf (buffer.start, size, "%ld", size);
  long used = opaque (length (&buffer));
  free (buffer.start);
  return used;
}

NOINLINE static void
replace (struct buffer *buffer, long size)
{
  char *moved = malloc (size); // never: lend
  snprintf (moved, size, "%s", buffer->start);
  free (buffer->start);
  buffer->start = moved;
}

/* Either operand may be either block, but the cursor seems to be only the first.  */
NOINLINE long
follows_many_moves (long size, int rounds)
{
  struct buffer buffer;
  char *cursor = buffer.start = malloc (size); // remark: in a difference of pointers
  snprintf (cursor, size, "%ld", size);
  for (int i = 0; i < rounds; i++)
    {
      char *old = buffer.start;
      replace (&buffer, size);
      cursor += buffer.start - old;
    }
  free (cursor);
  return size;
}

NOINLINE long
follows_in_a_header (long size)
{
  char *old = malloc (size), *moved = malloc (size); // remark: in a difference of pointers
  snprintf (old, size, "%ld", size);
  snprintf (moved, size, "%ld", size);
  char *cursor = moved_along (old + opaque (0), old, moved);
  long value = opaque (*moved == *cursor) * size;
  free (old);
  free (moved);
  return value;
}

/* The two blocks are not mixed up, since the end comes from the start.  */
NOINLINE long
measures_either (long size)
{
  char *start = size > 20 ? malloc (size) : calloc (20, 1), *end = start; // remark: goes in the frame's region
  for (snprintf (start, 20, "%ld", size); opaque (*end);)
    end++;
  long used = opaque (end - start);
  free (start);
  return used;
}

static long handle;

NOINLINE long
leaves_a_handle (char *base, long value)
{
  long *pair = malloc (2 * sizeof *pair); // never: local
  pair[0] = pair[1] = value;
  handle = (char *)pair - base;
  return pair[opaque (1)];
}

NOINLINE uintptr_t
spells_an_address (long value)
{
  volatile long *pair = malloc (2 * sizeof *pair); // never: local
  pair[0] = value;
  volatile uintptr_t address = 0;
  for (uintptr_t bit = 1; bit; bit <<= 1)
    if ((uintptr_t)pair & bit)
      address |= bit;
  return address;
}

NOINLINE long
tests_alignment (long value)
{
  long *pair = malloc (2 * sizeof *pair); // remark: becomes a local
  pair[0] = pair[opaque (1)] = value;
  long result = (uintptr_t)pair % 8 ? 0 : pair[opaque (0)];
  free (pair);
  return result;
}

typedef struct
{
  long value;
} __attribute__ ((aligned (64))) line;

/* The program knows its allocator to align more than the standard asks.  */
NOINLINE long
counts_on_alignment (long size)
{
  char *bytes = calloc (size, 1); // remark: more aligned than its allocator promises
  long value = (uintptr_t)bytes % sizeof (line) ? 0 : ((volatile line *)bytes)->value;
  free (bytes);
  return value;
}

NOINLINE long
asks_for_alignment (long value)
{
  volatile line *one = aligned_alloc (sizeof *one, sizeof *one); // remark: becomes a local
  one->value = value;
  value = one->value;
  free ((void *)one);
  return value;
}

int
main (void)
{
  CHECK_EQUAL (follows_a_move (opaque (40)), 40);
  CHECK_CALL (measures_itself (opaque (40)), 2, 1, 0);
  CHECK_CALL (follows_many_moves (opaque (40), opaque (3)), 40, 4, 4);
  CHECK_CALL (follows_in_a_header (opaque (40)), 40, 2, 2);
  CHECK_CALL (measures_either (opaque (40)), 2, 1, 0);
  keep (malloc (1));
  CHECK_CALL (leaves_a_handle (kept (), opaque (7)), 7, 1, 1);
  CHECK_EQUAL (*(long *)((char *)kept () + handle), 7);
  uintptr_t address = spells_an_address (opaque (8));
  scribble ();
  CHECK_EQUAL (*(long *)address, 8);
  CHECK_CALL (tests_alignment (opaque (9)), 9, 1, 0);
  CHECK_CALL (counts_on_alignment (opaque (128)), 0, 1, 1);
  CHECK_EQUAL (asks_for_alignment (opaque (5)), 5);
  return 0;
}

// NOLINTEND(clang-analyzer-unix.Malloc,performance-no-int-to-ptr)
