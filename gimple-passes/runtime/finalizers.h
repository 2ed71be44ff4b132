/* Boehm's finalizers, which run inside its allocators.  */

#ifndef MEMOPT_FINALIZERS_H
#define MEMOPT_FINALIZERS_H

#include "support/gcc.h"

/* At link time, let the partitions know if the program registers any.  */
void share_finalizers (void);

/* Whether CALL allocates from a collector, and the unit or the program is seen
   to register finalizers.  */
bool may_run_finalizers (const gcall *call);

#endif
