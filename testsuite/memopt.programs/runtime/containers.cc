// Containers whose nodes libstdc++ links out of sight, and owners that free through a pointer.
// plain: @DIR@/../../support/count-manual.c
// flags: -std=c++17

#include "check.h"

#include <any>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>

NOINLINE long
in_a_map (long count)
{
  std::map<long, long> squares;
  for (long i = 0; i < count; i++)
    squares[i * 7 % count] = i;
  squares.erase (0);
  return squares.begin ()->first + squares.rbegin ()->first;
}

static std::set<long> shared_set;

NOINLINE long
node_is_handed_on (long key)
{
  std::set<long> keys = { key };
  shared_set.clear ();
  shared_set.merge (keys);
  return *shared_set.begin ();
}

NOINLINE long
in_a_list (long count)
{
  std::list<long> front, back (count, 2);
  front.push_back (1);
  front.splice (front.end (), back);
  front.reverse ();
  return front.back () + front.size ();
}

static std::list<long> shared_list;

NOINLINE long
list_is_spliced_away (long value)
{
  std::list<long> items (2, value);
  shared_list.splice (shared_list.begin (), items, items.begin ());
  return shared_list.front ();
}

NOINLINE long
in_a_table (long count)
{
  std::unordered_map<long, long> table;
  for (long i = 0; i < count; i++)
    table[i % 50] += i;
  return table[1];
}

NOINLINE long
one_owner (long value)
{
  auto total = std::make_shared<long> (value); // remark: goes in the frame's region
  *total += opaque (value);
  return *total;
}

static std::weak_ptr<long> watcher;

NOINLINE long
watched (long value)
{
  auto total = std::make_shared<long> (value); // never: lend
  watcher = total;
  return *total;
}

struct Shape
{
  static inline long destroyed;
  virtual ~Shape () { destroyed++; }
};

static NOINLINE void
dispose (Shape *shape)
{
  delete shape;
}

static NOINLINE long
dispose_and_count (Shape *shape)
{
  long before = Shape::destroyed;
  dispose (shape);
  return Shape::destroyed - before;
}

NOINLINE long
freed_two_calls_down (long)
{
  return opaque (dispose_and_count (new Shape)); // remark: goes in the frame's region
}

static __attribute__ ((noinline, noclone)) void
dispose_for_good (Shape *shape)
{
  delete shape;
}

static NOINLINE long
by_way_of_fixed_code (Shape *shape)
{
  dispose_for_good (shape);
  return opaque (1);
}

NOINLINE long
freed_in_fixed_code (long)
{
  return opaque (by_way_of_fixed_code (new Shape)); // remark: in code that memopt cannot change
}

struct Extent
{
  long width, height, depth;
};

static NOINLINE long
volume (const std::any &any)
{
  const auto *extent = std::any_cast<Extent> (&any);
  return extent ? extent->width * extent->height * extent->depth : 0;
}

NOINLINE long
in_an_any (long width)
{
  return volume (Extent{ width, 2, 3 });
}

static std::any shared_any;

NOINLINE long
any_is_moved_away (long width)
{
  std::any any = Extent{ width, 2, 3 };
  shared_any = std::move (any);
  return volume (shared_any);
}

int
main ()
{
  CHECK_FEW (in_a_map (opaque (100)), 100, 8);
  CHECK_STAYS (node_is_handed_on (opaque (4)), 4);
  CHECK_FEW (in_a_list (opaque (90)), 92, 8);
  CHECK_STAYS (list_is_spliced_away (opaque (6)), 6);
  CHECK_FEW (in_a_table (opaque (100)), 52, 8);
  CHECK_MOVED (one_owner (opaque (4)), 8);
  CHECK_STAYS (watched (opaque (4)), 4);
  CHECK_MOVED (freed_two_calls_down (0), 1);
  CHECK_STAYS (freed_in_fixed_code (0), 1);
  if (sizeof (long) == 8) // With 32 bits, its storage is read as plain data.
    CHECK_MOVED (in_an_any (opaque (5)), 30);
  CHECK_STAYS (any_is_moved_away (opaque (5)), 30);
  scribble ();
  CHECK (watcher.expired () && *shared_set.begin () == 4 && shared_list.back () == 6);
  CHECK_EQUAL (volume (shared_any), 30);
}
