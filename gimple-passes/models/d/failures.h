/* Allocations whose failure the program is waiting for.  */

#ifndef MEMOPT_MODELS_D_FAILURES_H
#define MEMOPT_MODELS_D_FAILURES_H

#include "ir/gcc.h"

/* Whether the current function would catch the error that the collector throws
   if CALL is made by a finalizer.  */
bool catches_failure_of (gcall *call);

#endif
