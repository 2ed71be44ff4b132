/* The pass that moves to registers what GCC's SRA has left in memory.

   One step can enable another: a struct that is scalarized may have held the
   only pointer to a second one.  So the pass goes in rounds, and between them
   has GCC build SSA form and propagate the addresses that have come to
   light.  */

#include "locals/scalars/scalars.h"

#include "context.h"

#define MAX_ROUNDS 8

static bool
improve_locals (void)
{
  struct mention_table *mentions = mention_table_new ();
  auto_vec<const struct local *> locals;
  for (const struct local &local : mentions->locals)
    if (local.is_ordinary)
      locals.safe_push (&local);
  bool changed = false;
  for (const struct local *local : locals)
    if (size_of_type (TREE_TYPE (local->decl)) <= MAX_SCALARIZED_BYTES
        && is_up_to_date (local))
      changed |= scalarize_local (local, false)
                 || select_between_elements (local) || keep_in_vector (local);
  for (const struct local *local : locals)
    changed = changed || select_between_locals (mentions, local);
  for (const struct local *local : locals)
    if (!changed && is_anyone_listening ())
      scalarize_local (local, true);
  mention_table_free (mentions);
  return changed;
}

void
propagate_addresses (void)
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

  for (int i = 0; i < MAX_ROUNDS && improve_locals (); i++)
    propagate_addresses ();
}
