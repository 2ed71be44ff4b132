// The digits of a number, pushed on a vector.

#include "kernel.h"

#include <algorithm>
#include <vector>

static APART bool
is_palindrome (unsigned number)
{
#ifdef BY_HAND
  int digits[10], *end = digits;
  for (; number; number /= 10)
    *end++ = static_cast<int> (number % 10);
  return std::equal (digits, end, std::make_reverse_iterator (end));
#else
  std::vector<int> digits;
  for (; number; number /= 10)
    digits.push_back (static_cast<int> (number % 10));
  return std::equal (digits.begin (), digits.end (), digits.rbegin ());
#endif
}

int
main ()
{
  unsigned state = 1;
  long count = 0;
  for (int i = 0; i < 3000000; i++)
    count += is_palindrome (next_random (&state) % 100000);
  printf ("%ld\n", count);
  return 0;
}
