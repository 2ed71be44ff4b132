// Copies and lives on the paths of exceptions.
// frame: recover 2400 either 64

#include "check.h"

#include <new>

#define ISOLATED __attribute__ ((noipa))
#define VISIBLE __attribute__ ((noinline, noclone))

struct Big
{
  long v[40];
};

static VISIBLE void
fill (Big *b, long first)
{
  for (int k = 0; k < 40; k++)
    b->v[k] = first + k;
}

static VISIBLE void
fill_or_throw (Big *b, long first)
{
  for (int k = 0; k < 40; k++)
    if ((b->v[k] = first + k) == -1)
      throw k;
}

ISOLATED Big
either (long first)
{
  Big low, high;
  if (first < 10)
    {
      fill (&low, first);
      return low; // remark: built in the caller's slot
    }
  fill (&high, first * 2);
  return high; // remark: built in the caller's slot
}

ISOLATED Big
either_or_throw (long first)
{
  Big low, high;
  if (first < 10)
    {
      fill_or_throw (&low, first);
      return low; // remark: the copy may not be reached
    }
  fill (&high, first * 2);
  return high;
}

static ISOLATED void
assign (Big *to, long first)
{
  Big scratch;
  fill_or_throw (&scratch, first);
  *to = scratch; // remark: is still copied
}

static VISIBLE long
work (char *buffer, long value)
{
  memset (buffer, (int)value, 2048);
  if (value < 0)
    throw 1;
  return buffer[opaque (7)];
}

static ISOLATED long
recover (long value)
{
  char attempt[2048], fallback[2048];
  try
    {
      return work (attempt, value); // remark: dies at its last use
    }
  catch (int)
    {
      return work (fallback, 9);
    }
}

static ISOLATED long
read_in_handler (long value)
{
  char attempt[2048], fallback[2048];
  try
    {
      return work (attempt, value);
    }
  catch (int)
    {
      long second = work (fallback, 9);
      return (signed char)attempt[opaque (3)] * second;
    }
}

static VISIBLE void
put_integers (void *storage)
{
  for (int k = 0; k < 32; k++)
    new (static_cast<int *> (storage) + k) int (0x3f800000);
}

static ISOLATED float
through_raw_storage (float *reals)
{
  alignas (float) unsigned char storage[32 * sizeof (float)];
  reals[0] = 0;
  put_integers (storage);
  void *to = __builtin_assume_aligned (reals, 4);
  memcpy (to, storage, sizeof storage); // remark: another type
  return reals[0];
}

int
main ()
{
  CHECK_EQUAL (either (1).v[1] + either (10).v[1], 23);
  Big held = either (1), other = held;
  int thrown = 0;
  try
    {
      held = either_or_throw (-5);
    }
  catch (int)
    {
      thrown++;
    }
  try
    {
      assign (&other, -5);
    }
  catch (int)
    {
      thrown++;
    }
  CHECK (thrown == 2 && held.v[opaque (0)] == 1 && other.v[0] == 1);
  CHECK_EQUAL (recover (3) * 10 + recover (-1), 39);
  CHECK_EQUAL (read_in_handler (-2), -18);
  float reals[32];
  CHECK (through_raw_storage (reals) == 1);
  return 0;
}
