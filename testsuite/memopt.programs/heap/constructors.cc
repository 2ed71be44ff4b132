/* Constructors, virtual calls and exceptions.  */
// arguments: disable=spill
// flags: -DGC_INCLUDE_NEW -include new
#include "check.h"

#include <gc/gc_allocator.h>
#include <gc/gc_cpp.h>
#include <vector>

struct Counter : gc
{
  long set, untouched;
  explicit Counter (long value) : set (value) {}
};

struct Remote : gc
{
  long set, untouched;
  NOINLINE explicit Remote (long value) : set (value) {}
};

template <typename T>
NOINLINE static long
read (const T *object)
{
  return object->set + object->untouched;
}

/* The collector's zeros must outlast the constructor.  */
NOINLINE long
member_left_alone (long value)
{
  long first = read (new Counter (value));
  return first + read (new Remote (value));
}

NOINLINE static Counter *
make_counter (long value)
{
  return new Counter (value);
}

NOINLINE long
member_left_alone_by_a_callee (long value)
{
  return opaque (read (make_counter (value))); // remark: goes in the frame's region
}

struct Picky : gc
{
  long value;
  NOINLINE explicit Picky (long value) : value (value)
  {
    if (value < 0)
      throw value;
  }
};

/* The block is freed if the constructor throws.  */
NOINLINE long
constructor_throws (long value)
{
  try
    {
      return (new Picky (value))->value;
    }
  catch (long thrown)
    {
      return thrown * 2;
    }
}

NOINLINE long
thrown (long value)
{
  try
    {
      throw new Counter (value);
    }
  catch (Counter *counter)
    {
      keep (counter);
    }
  return 0;
}

struct Shape : gc
{
  virtual long area () const = 0;
};

struct Named
{
  virtual long letters () const = 0;
};

struct Square final : Shape, Named
{
  long side = 3;
  NOINLINE long
  area () const override
  {
    return side * side;
  }
  NOINLINE long
  letters () const override
  {
    return side * 2;
  }
};

struct Vain final : Shape
{
  NOINLINE long
  area () const override
  {
    keep (this);
    return 1;
  }
};

__attribute__ ((noinline, noclone)) static long
area_of (const Shape *shape)
{
  return shape->area () + 1;
}
__attribute__ ((noinline, noclone)) static long
letters_of (const Named *named)
{
  return named->letters () + 1;
}

NOINLINE long
virtual_calls ()
{
  Square *square = new Square;
  return area_of (square) + letters_of (square);
}

NOINLINE long
override_keeps ()
{
  return opaque (area_of (new Vain));
}

static long cleaned;

struct Tidy : gc_cleanup
{
  ~Tidy () override { cleaned++; }
};

NOINLINE void
has_cleanup ()
{
  new Tidy;
}

struct Node
{
  Node *next;
  short value;
};

NOINLINE static void
push (Node **head, long value)
{
  Node *node = static_cast<Node *> (GC_MALLOC (sizeof (Node)));
  *node = { *head, short (value) };
  *head = node;
  if (value % 2)
    throw value;
}

/* A call adds to the list and then throws, with a short-lived block about.  */
NOINLINE long
grown_by_a_call_that_throws (long count)
{
  Node *head = nullptr;
  for (long i = 1; i <= count; i++)
    {
      long *scratch = static_cast<long *> (GC_MALLOC_ATOMIC (opaque (32)));
      scratch[opaque (0)] = i;
      try
        {
          push (&head, scratch[opaque (0)]);
        }
      catch (long)
        {
          opaque (0);
        }
      scratch[opaque (1)] = scratch[opaque (0)];
    }
  long digits = 0;
  for (; head; head = head->next)
    digits = digits * 10 + head->value;
  return digits;
}

NOINLINE long
collected_vector (long count)
{
  std::vector<long, gc_allocator<long>> values;
  for (long i = 1; i <= count; i++)
    values.push_back (i);
  return values.front () + values.back ();
}

int
main ()
{
  GC_INIT ();
  CHECK_CALL (member_left_alone (opaque (4)), 8, 2, 0);
  CHECK_CALL (member_left_alone_by_a_callee (opaque (4)), 4, 1, 0);
  CHECK_CALL (constructor_throws (opaque (5)), 5, 1, 0);
  CHECK_CALL (constructor_throws (opaque (-5)), -10, 1, 0);
  CHECK_CALL (thrown (opaque (6)), 0, 1, 1);
  CHECK_EQUAL (read (static_cast<Counter *> (kept ())), 6);
  CHECK_CALL (virtual_calls (), 17, 1, 0);
  CHECK_CALL (override_keeps (), 2, 1, 1);
  CHECK_EQUAL (area_of (static_cast<Shape *> (kept ())), 2);
  CHECK_CALL (grown_by_a_call_that_throws (opaque (6)), 654321, 12, 0);
  CHECK_EQUAL (collected_vector (opaque (10)), 11);
  CHECK_EQUAL (collected_vector (opaque (1000)), 1001);
  for (int i = 0; i < 100; i++)
    has_cleanup ();
  churn ();
  GC_invoke_finalizers ();
  CHECK (cleaned > 50);
}
