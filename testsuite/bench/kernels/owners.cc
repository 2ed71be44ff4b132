// A polymorphic object from a factory, owned by a unique_ptr.

#include "kernel.h"

#include <memory>

namespace
{
struct Tariff
{
  virtual ~Tariff () = default;
  virtual long price (long units) const = 0;
};

struct Tiered final : Tariff
{
  long limit, low, high;
  explicit Tiered (long level)
      : limit (level * 10), low (level), high (level + 3)
  {
  }
  APART long
  price (long units) const override
  {
    return units < limit ? units * low : limit * low + (units - limit) * high;
  }
};

APART long
bill (unsigned customer)
{
#ifdef BY_HAND
  const Tiered own (customer % 7), *tariff = &own;
#else
  std::unique_ptr<Tariff> tariff = std::make_unique<Tiered> (customer % 7);
#endif
  return tariff->price (customer % 100) + tariff->price (5);
}
}

int
main ()
{
  unsigned state = 1;
  long sum = 0;
  for (int i = 0; i < 12000000; i++)
    sum += bill (next_random (&state));
  printf ("%ld\n", sum);
  return 0;
}
