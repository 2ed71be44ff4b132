/* Built twice: as a shared library, and with PROGRAM as its user.  Each has a
   copy of the virtual tables and functions.  */

#include <cstdio>

struct shape
{
  virtual ~shape () {}
  virtual int sides () const = 0;
};

template <int count> struct polygon : shape
{
  int
  sides () const override
  {
    return count;
  }
};

__attribute__ ((visibility ("default"))) int count_sides (bool square);

#ifdef PROGRAM
shape *shapes[] = { new polygon<3>, new polygon<4> };

int
main ()
{
  std::printf ("%d%d", count_sides (false), count_sides (true));
}
#else
int
count_sides (bool square)
{
  shape *any = square ? static_cast<shape *> (new polygon<4>) : new polygon<3>;
  int sides = any->sides ();
  delete any;
  return sides;
}
#endif
