// The commonest value of a sample, counted in a local map.

#include "kernel.h"

#include <map>
#ifdef BY_HAND
#include <memory_resource>
#endif

static APART unsigned
commonest (unsigned *state)
{
#ifdef BY_HAND
  char buffer[8192];
  std::pmr::monotonic_buffer_resource room (buffer, sizeof buffer);
  std::pmr::map<unsigned, int> counts (&room);
#else
  std::map<unsigned, int> counts;
#endif
  for (int i = 0; i < 60; i++)
    counts[next_random (state) % 128]++;
  std::pair<unsigned, int> best (0, 0);
  for (const auto &entry : counts)
    if (entry.second > best.second)
      best = entry;
  return best.first;
}

int
main ()
{
  unsigned state = 1;
  long sum = 0;
  for (int i = 0; i < 100000; i++)
    sum += commonest (&state);
  printf ("%ld\n", sum);
  return 0;
}
