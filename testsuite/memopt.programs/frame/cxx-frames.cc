// Ranges, inline callees, and narrowed tail calls.
// remarks: host

#include "check.h"

#include <array>
#include <initializer_list>

static NOINLINE long
rank (std::initializer_list<long> limits, long value)
{
  long below = 0;
  for (long limit : limits)
    below += limit < value;
  return below;
}

// frame: in_a_constant_list 48
extern "C" NOINLINE long
in_a_constant_list (long value)
{
  return opaque (rank ({ 1, 2, 4, 7, 12, 20, 33, 54, 88, 143, 232, 376 }, value));
}

static NOINLINE bool
are_one (std::initializer_list<long> a, const long *b)
{
  return a.begin () == b;
}

NOINLINE long
is_told_apart (long depth, const long *outer)
{
  std::initializer_list<long> list = { 1, 2, 3, 4, 5, 6 }; // never: constant
  return opaque (depth ? is_told_apart (depth - 1, list.begin ()) : are_one (list, outer));
}

struct Message
{
  long words[64];
  NOINLINE explicit Message (long first)
  {
    for (long &word : words)
      word = first++;
  }
  NOINLINE void
  show () const
  {
    keep (this);
  }
};

static NOINLINE long
send (const Message &message)
{
  return message.words[opaque (7)];
}

// frame-from-12: in_turn 600
extern "C" NOINLINE long
in_turn (long first)
{
  Message hello (first);
  Message bye (send (hello));
  return send (bye) + 1;
}

NOINLINE long
still_shown (long first)
{
  Message hello (first); // never: lifetime 'hello'
  hello.show ();
  Message bye (first + 100);
  return send (bye) + static_cast<const Message *> (kept ())->words[0];
}

NOINLINE int
narrowed (long value)
{
  return int (opaque (value)); // remark: has its result returned as it is
}

NOINLINE int
other_half (long value)
{
  return int (opaque (value) >> 16 >> 16);
}

NOINLINE long
widened_again (long value)
{
  return int (opaque (value));
}

using Board = std::array<int, 100>;

static NOINLINE long
corner (Board board)
{
  return board[opaque (99)];
}

NOINLINE long
by_value (const Board &board)
{
  return corner (board) + 1; // known miss: forward
}

int
main ()
{
  CHECK_EQUAL (in_a_constant_list (opaque (50)), 7);
  CHECK_EQUAL (is_told_apart (opaque (1), nullptr), __GNUC__ >= 14); // From then on, GCC itself shares the list.
  CHECK_EQUAL (in_turn (opaque (1)), 16);
  CHECK_EQUAL (still_shown (opaque (1)), 109);
  const long wide = long (sizeof (long) > 4 ? 0x5FFFFFFFEULL : -2);
  CHECK_EQUAL (narrowed (wide) + widened_again (wide), -4);
  CHECK_EQUAL (other_half (wide), sizeof (long) > 4 ? 5 : -1);
  CHECK_EQUAL (by_value ({}), 1);
}
