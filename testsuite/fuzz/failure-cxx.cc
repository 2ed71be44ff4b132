/* failure.h for C++.  */

#include "failure.h"

void
attempt (word (*entry) (long), long depth)
{
  try
    {
      mix (entry (depth));
    }
  catch (const Failure &failure)
    {
      mix (failure.code);
    }
}

void
give_up (word code)
{
  throw Failure{ code };
}
