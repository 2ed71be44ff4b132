/* failure.h for C.  */

#include "failure.h"
#include "fiber.h"

#include <setjmp.h>

static jmp_buf handlers[2];

void
attempt (word (*entry) (long), long depth)
{
  if (!setjmp (handlers[is_in_fiber ()]))
    mix (entry (depth));
}

void
give_up (word code)
{
  mix (code);
  longjmp (handlers[is_in_fiber ()], 1);
}
