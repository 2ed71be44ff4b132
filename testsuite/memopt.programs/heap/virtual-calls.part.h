#include "check.h"

struct Collected
{
  void *
  operator new (size_t size) noexcept
  {
    return GC_malloc (size);
  }
};

struct Ray : Collected
{
  long from, to = 2;
  explicit Ray (long from) : from (from) {}
};

struct Shape : Collected
{
  virtual long hit (Ray *ray);
};

Shape *new_keeper ();
