/* An empty slice has a null pointer, which druntime and GDC pass to memcpy
   with a length of zero.  GCC concludes that the pointer is not null.  That
   does little harm while the slice is in memory, but once it is in registers
   "[].dup is null" comes out false.  */

#include "languages/d/d-passes.h"

static void
allow_null_arguments (gcall *call)
{
  tree type = gimple_call_fntype (call);
  if (lookup_attribute ("nonnull", TYPE_ATTRIBUTES (type)))
    gimple_call_set_fntype (
        call, build_type_attribute_variant (
                  type, remove_attribute (
                            "nonnull", copy_list (TYPE_ATTRIBUTES (type)))));
}

void
allow_empty_slices (void)
{
  FOR_EACH_STATEMENT (i, cfun)
    if (gimple_call_builtin_p (gsi_stmt (i), BUILT_IN_NORMAL))
      allow_null_arguments (as_a<gcall *> (gsi_stmt (i)));
}
