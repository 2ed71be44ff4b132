// A constructor that has a hidden parameter when it builds a base.

#include <memopt.h>

struct Root
{
};

struct Middle : virtual Root
{
  MEMOPT_NOESCAPE (3) Middle (long *retained, long *borrowed);
};
