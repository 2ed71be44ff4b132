/* The pass that moves to registers what GCC's SRA has left in memory.

   One step can enable another: a struct that is scalarized may have held the
   only pointer to a second one.  So the pass goes in rounds, and between them
   has GCC build SSA form and propagate the addresses that have come to
   light.  */

#include "scalars/passes.h"
#include "scalars/rounds.h"
#include "ir/emitter.h"
#include "report/remarks.h"

#include "context.h"

#define MAX_ROUNDS 8

static bool
improve_locals (void)
{
  struct mention_table *mention_table = mention_table_new ();
  bool changed = false;
  for (const struct local &local : mention_table->locals)
    if (size_of_type (TREE_TYPE (local.decl)) <= MAX_SCALARIZED_BYTES
        && is_up_to_date (&local))
      if (scalarize_local (&local, false) || select_between_elements (&local)
          || keep_in_vector (&local))
        changed = true;
  for (unsigned i = 0; !changed && i < mention_table->locals.length (); i++)
    changed = select_between_locals (mention_table, &mention_table->locals[i]);
  for (unsigned i = 0; !changed && is_anyone_listening ()
                       && i < mention_table->locals.length ();
       i++)
    scalarize_local (&mention_table->locals[i], true);
  mention_table_free (mention_table);
  return changed;
}

static void
propagate (void)
{
  static opt_pass *const forwprop = make_pass_forwprop (g);
  finish_rewriting ();
  forwprop->execute (cfun);
  finish_rewriting ();
  execute_update_addresses_taken ();
}

void
move_to_registers (void)
{
  if (cfun->calls_alloca && fix_allocas ())
    propagate ();
  for (int i = 0; i < MAX_ROUNDS && improve_locals (); i++)
    propagate ();
}
