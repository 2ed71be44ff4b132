/* Scalarizing promoted objects.

   A local that the user declares has been through GCC's early SRA before FRE
   and DSE see it.  A promoted one has not, and those would drop its stores
   without telling the debugger what its fields hold.  So SRA gets an extra
   run, in the functions that have such a variable.  */

#include "heap/passes.h"

#include "context.h"

bool
has_scalarizable_slot (function *fn)
{
  unsigned index;
  tree variable;
  FOR_EACH_LOCAL_DECL (fn, index, variable)
    if (DECL_NAME (variable) && id_equal (DECL_NAME (variable), SLOT_NAME)
        && !TREE_ADDRESSABLE (variable))
      return flag_tree_sra;
  return false;
}

unsigned
scalarize_slots (void)
{
  static opt_pass *const sra = make_pass_sra (g);
  return sra->execute (cfun) | sra->todo_flags_finish;
}
