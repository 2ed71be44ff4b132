/* The runtimes that memopt knows.  */

#ifndef MEMOPT_MODELS_RUNTIMES_H
#define MEMOPT_MODELS_RUNTIMES_H

#include "models/hooks.h"

void register_runtimes (void);

/* Each fills in the hooks of one.  */
void set_up_libc (struct runtime *runtime);
void set_up_libstdcxx (struct runtime *runtime);
void set_up_boehm (struct runtime *runtime);
void set_up_druntime (struct runtime *runtime);

#endif
