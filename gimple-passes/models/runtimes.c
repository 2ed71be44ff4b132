/* The list of runtimes.  Where the first answer counts, the order matters.  */

#include "models/runtimes.h"

void
register_runtimes (void)
{
  for (auto set_up :
       { set_up_libc, set_up_libstdcxx, set_up_druntime, set_up_boehm })
    set_up (add_runtime ());
}
