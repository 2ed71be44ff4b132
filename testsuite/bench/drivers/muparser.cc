// A spreadsheet's load: compile many formulas, and evaluate each ten times.

#include "muParser.h"

#include <cstdio>

int
main ()
{
  const char *const forms[]
      = { "sin(x)*%d+cos(y)/(1+x^2)", "x<y ? sum(x,y,%d) : max(x,y,3)",
          "(x+%d)*(y-2.5)/sqrt(1+abs(x*y))" };
  double x = 1, y = 2, sum = 0;
  mu::Parser parser;
  parser.DefineVar ("x", &x);
  parser.DefineVar ("y", &y);
  for (int i = 0; i < 3000; i++)
    {
      char text[99];
      std::snprintf (text, sizeof text, forms[i % 3], i);
      parser.SetExpr (text);
      for (x = 0; x < 10; x++)
        sum += parser.Eval ();
    }
  std::printf ("%.6f\n", sum);
}
