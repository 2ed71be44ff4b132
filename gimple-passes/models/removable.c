/* Removable calls.  C's are those that GCC knows as built in.  Those of C++
   have a note (libstdcxx.c).  */

#include "models/models.h"

struct verdict
may_leave_out (const gcall *call)
{
  if (settings.disabled[TRANSFORM_MANUAL])
    return refused (REASON_MANUAL_DISABLED);
  if (program_has (TRAIT_OWN_ALLOCATOR))
    return refused (REASON_OWN_ALLOCATOR);
  bool removable = gimple_call_builtin_p (call, BUILT_IN_NORMAL)
                   || has_note (gimple_call_fntype (call), NOTE_REMOVABLE);
  return refused_if (!removable || !flag_allocation_dce, REASON_NOT_REMOVABLE);
}
