/* Scalarizing promoted objects.

   A local that the user declares has been through GCC's early SRA before FRE
   and DSE see it.  A promoted one has not, and those would drop its stores
   without telling the debugger what its fields hold.  So SRA gets an extra
   run, in the functions that have such a variable.  */

#include "locals/locals.h"

#include "context.h"

static bool
is_scalarizable_slot (tree variable)
{
  return VAR_P (variable) && DECL_NAME (variable)
         && id_equal (DECL_NAME (variable), SLOT_NAME)
         && !TREE_ADDRESSABLE (variable);
}

/* Registers need no end of life, and it would hide them from the debugger.  */

static void
remove_endings (void)
{
  auto_vec<gimple *> endings;
  FOR_EACH_STATEMENT (i, cfun)
    if (gimple_clobber_p (gsi_stmt (i))
        && is_scalarizable_slot (gimple_assign_lhs (gsi_stmt (i))))
      endings.safe_push (gsi_stmt (i));
  for (gimple *ending : endings)
    remove_statement (ending);
}

bool
has_scalarizable_slot (void)
{
  unsigned index;
  tree variable;
  FOR_EACH_LOCAL_DECL (cfun, index, variable)
    if (is_scalarizable_slot (variable))
      return flag_tree_sra;
  return false;
}

unsigned
scalarize_slots (void)
{
  static opt_pass *const sra = make_pass_sra (g);
  remove_endings ();
  return sra->execute (cfun) | sra->todo_flags_finish;
}
