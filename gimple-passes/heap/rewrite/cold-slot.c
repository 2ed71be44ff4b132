/* A cold slot: a variable that holds a block until that escapes.  The aliases
   go on pointing into the slot, and each use adds their offset to wherever the
   block is now.  heap/plan/partial-escape.c says why that is safe.  */

#include "heap/rewrite/storage.h"

static void
declare (struct placed_storage *self)
{
  slot_operations.declare (self);
}

static void
emit_move (struct emitter *code, const struct placed_storage *self)
{
  tree slot = build_fold_addr_expr (self->variable);
  struct emitter move = emit_if (
      code, EQ_EXPR, emit_read (code, self->current), slot, ALMOST_ALWAYS);
  gcall *call = as_a<gcall *> (gimple_copy (self->request.call));
  tree block = make_ssa_name (TREE_TYPE (gimple_call_lhs (call)));
  gimple_call_set_lhs (call, block);
  gimple_call_set_ctrl_altering (call, false);
  gimple_set_vdef (call, NULL_TREE);
  gimple_set_vuse (call, NULL_TREE);
  gimple_set_uid (call, 0);
  /* A throw from the original may have had to end the program.  */
  if (int region = lookup_stmt_eh_lp (self->request.call))
    add_stmt_to_eh_lp (call, region);
  emit (&move, call);
  struct emitter copy
      = emit_if (&move, NE_EXPR, block, null_pointer_node, ALMOST_ALWAYS);
  emit_memmove (&copy, block, slot, size_int (constant_size (&self->request)));
  emit_assign (&move, self->current, block);
  slot_operations.reset (&move, self, 0);
}

static void
relocate (struct emitter *code, const struct placed_storage *self,
          use_operand_p use)
{
  tree alias = USE_FROM_PTR (use);
  tree offset = make_ssa_name (ssizetype);
  emit (code, gimple_build_assign (offset, POINTER_DIFF_EXPR, alias,
                                   build_fold_addr_expr (self->variable)));
  tree address = emit_offset (code, emit_read (code, self->current), offset);
  SET_USE (use, emit_convert (code, TREE_TYPE (alias), address));
}

static void
rewrite_use (const struct placed_storage *self, gimple *statement,
             bool escapes)
{
  if (gimple_clobber_p (statement))
    {
      forget_clobber (statement);
      return;
    }
  struct emitter code = emitter_before (statement);
  if (escapes)
    emit_move (&code, self);
  use_operand_p operand;
  ssa_op_iter operands;
  FOR_EACH_SSA_USE_OPERAND (operand, statement, operands, SSA_OP_USE)
    if (self->plan->aliases.contains (USE_FROM_PTR (operand)))
      relocate (&code, self, operand);
  update_stmt (statement);
}

/* Give PHI a copy of each argument that is an alias, made on its edge, and
   rewrite that.  */

static void
rewrite_phi (const struct placed_storage *self, gphi *phi)
{
  auto_vec<gimple *, 4> copies;
  for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
    if (self->plan->aliases.contains (gimple_phi_arg_def (phi, i)))
      {
        tree alias = gimple_phi_arg_def (phi, i);
        copies.safe_push (
            gimple_build_assign (make_ssa_name (TREE_TYPE (alias)), alias));
        SET_PHI_ARG_DEF (phi, i, gimple_assign_lhs (copies.last ()));
        gsi_insert_on_edge (gimple_phi_arg_edge (phi, i), copies.last ());
      }
  gsi_commit_edge_inserts ();
  for (gimple *copy : copies)
    rewrite_use (self, copy, true);
}

static void
adopt (struct placed_storage *self, const struct request *request)
{
  self->request = *request;
  self->current = new_register (ptr_type_node, "current");
  for (struct alias_use use : self->plan->uses)
    if (use.on_edge)
      rewrite_phi (self, as_a<gphi *> (use.statement));
    else
      rewrite_use (self, use.statement, use.escapes);
  struct emitter start = emitter_before (request->call);
  emit_assign (&start, self->current, build_fold_addr_expr (self->variable));
  construct (request, &self->space, false);
}

static void
reset (struct emitter *code, const struct placed_storage *self, int)
{
  slot_operations.reset (code, self, 0);
}

static void
emit_close (struct emitter *code, const struct placed_storage *self)
{
  if (self->plan->is_root)
    emit (code, build_barrier (self->variable));
  if (!settings.disabled[TRANSFORM_SCRUB])
    slot_operations.reset (code, self, 0);
  emit_end_of_life (code, self);
}

/* The block moves before anything else on a cold path, such as taking a lock.
 */

static void
mark (struct emitter *code, const struct placed_storage *self, struct marker,
      const gasm *)
{
  code->place = gimple_location (self->request.call);
  emit_move (code, self);
}

const struct storage_operations cold_slot_operations
    = { declare, adopt, NULL, reset, emit_close, mark };
