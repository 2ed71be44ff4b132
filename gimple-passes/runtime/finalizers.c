/* A program has finalizers if it names GC_register_finalizer or one of its
   kin.  The partitions learn that from an attribute on the allocators.  */

#include "runtime/finalizers.h"

#include "runtime/allocation.h"

#define FINALIZERS_ATTRIBUTE "memopt finalizers"

static bool
find_registration (void)
{
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (startswith (linker_name (node->decl), "GC_")
        && strstr (linker_name (node->decl), "register_finalizer"))
      return true;
  return false;
}

static bool
registers_finalizers (void)
{
  static const bool registers = find_registration ();
  return registers;
}

void
share_finalizers (void)
{
  cgraph_node *node;
  if (!registers_finalizers ())
    return;
  FOR_EACH_FUNCTION (node)
    if (is_collected_allocator (node->decl))
      add_attribute (node->decl, FINALIZERS_ATTRIBUTE, NULL_TREE);
}

bool
may_run_finalizers (const gcall *call)
{
  tree allocator = gimple_call_fndecl (call);
  return is_collected_allocator (allocator)
         && (registers_finalizers ()
             || has_attribute (allocator, FINALIZERS_ATTRIBUTE));
}
