// Attributes on templates and constructors; a class with an allocator of its own.
// plain: @DIR@/class-attributes.part.cc

#include "class-attributes.part.h"
#include "check.h"

constexpr int size_position = 1;

template <typename Pointer> static MEMOPT_ALLOCATOR (size_position) Pointer take (size_t size)
{
  return static_cast<Pointer> (GC_malloc_atomic (size));
}

static NOINLINE long
from_a_template (long value)
{
  long *cells = take<long *> (16); // remark: 'take<long int*>' becomes a local
  cells[opaque (1)] = value;
  return cells[opaque (1)];
}

struct Leaf : Middle
{
  Leaf (long *retained, long *borrowed) : Middle (retained, borrowed) {}
};

static NOINLINE long
through_a_base (long value)
{
  long *retained = new long (value); // remark: stays on the heap
  Leaf leaf (retained, &value);
  return opaque (0);
}

// Under -flto, only its vtable refers to the destructor that frees it.
struct Pooled
{
  long cells[4];
  static NOINLINE void *
  operator new (size_t size)
  {
    return calloc (1, size);
  }
  static NOINLINE void
  operator delete (void *block)
  {
    free (block);
  }
  virtual ~Pooled () = default;
};

static NOINLINE long
pooled (long index)
{
  Pooled *object = new Pooled;
  long value = object->cells[index] = index;
  delete object;
  return value; // NOLINT(clang-analyzer-unix.Malloc)
}

int
main ()
{
  CHECK_CALL (from_a_template (5), 5, 1, 0);
  through_a_base (4);
  scribble ();
  CHECK_EQUAL (*static_cast<long *> (kept ()), 8);
  CHECK_EQUAL (pooled (opaque (2)), 2);
  return 0;
}
