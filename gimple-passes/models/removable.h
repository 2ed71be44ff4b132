/* Where C and C++ let a call of malloc, new, free or delete be left out.  */

#ifndef MEMOPT_MODELS_REMOVABLE_H
#define MEMOPT_MODELS_REMOVABLE_H

#include "ir/gcc.h"
#include "support/verdicts.h"

/* Whether CALL, of one of those functions, may be.  */
struct verdict may_leave_out (const gcall *call);

#endif
