/* Cold escapes.

       p = GC_malloc (16);        p = home = &slot;
       p->a = 1;                  home->a = 1;
       if (rare)                  if (rare) {
                             =>     if (home == &slot)
                                      home = memcpy (GC_malloc (16), home, 16);
         keep (p);                  keep (home);
                                  }
       return p->a;               return home->a;

   The *aliases* of the block are the SSA names that surely point into its
   latest instance.  They go on pointing into the slot, and each use adds their
   offset to wherever the block is now.  That is all the pointers to it that
   there are, because any use that could make another, or reveal the address,
   counts as an escape and comes after the move.  The block moves at most once,
   so there are never more allocations than before.

   The allocator is called later than it was.  So the program must not test for
   its failure, and if it throws, no handler or cleanup may depend on where. */

#include "heap/cold.h"

#include "heap/construct.h"
#include "heap/variants.h"
#include "support/uses.h"

#include "except.h"

#define MAX_USES 64

/* The block must be expected to escape in no more than this many of a hundred
   executions.  */
#define MAX_ESCAPE_PERCENT 70

/* A statement that uses an alias, or the edge on which a PHI does.  */
struct alias_use
{
  gimple *statement;
  edge on_edge;
  bool escapes;
};

struct aliases
{
  const struct program *program;
  const struct symbol *symbol;
  auto_vec<tree> names;
  auto_vec<gimple *> mixed_phis; /* Those that also merge other pointers.  */
  auto_vec<struct alias_use> uses;
  bool null_tested;
};

/* The aliases.  */

static void
follow_derivations (struct aliases *self, tree block)
{
  self->names.truncate (0);
  self->names.safe_push (block);
  for (unsigned i = 0; i < self->names.length () && i <= MAX_USES; i++)
    {
      use_operand_p use;
      imm_use_iterator uses;
      FOR_EACH_IMM_USE_FAST (use, uses, self->names[i])
        {
          gimple *user = USE_STMT (use);
          tree name = is_a<gphi *> (user) && !self->mixed_phis.contains (user)
                          ? gimple_phi_result (user)
                      : derives_address (user, self->names[i])
                          ? gimple_assign_lhs (user)
                          : NULL_TREE;
          if (name && !self->names.contains (name))
            self->names.safe_push (name);
        }
    }
}

/* Note one PHI that was taken for an alias but is not, if there is one.  */

static bool
find_mixed_phi (struct aliases *self)
{
  for (tree name : self->names)
    if (gphi *phi = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (name)))
      for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
        if (!self->names.contains (gimple_phi_arg_def (phi, i)))
          {
            self->mixed_phis.safe_push (phi);
            return true;
          }
  return false;
}

/* Their uses.  */

static bool
summary_forgets (const struct facts *summary, int input, bool result_used)
{
  if (input >= facts_inputs_end (summary))
    return false;
  FOR_EACH_IN (fact, summary->list)
    if (fact->kind == FACT_COPY
            ? fact->other == input
                  && (result_used || fact->value != VALUE_RESULT)
            : fact->value == input)
      return false;
  return true;
}

static bool
model_forgets (const struct model *model, int parameter, bool result_used)
{
  if (parameter >= model->parameter_count
      || model->allocator.kind != ALLOCATOR_NONE)
    return false;
  FOR_EACH_IN (effect, model->effects)
    for (int i = 0; i < effect->operand_count; i++)
      if (effect->operands[i].parameter == parameter
          && effect->kind != EFFECT_COPIES && effect->kind != EFFECT_PRINTS
          && (effect->kind != EFFECT_STORES || i > 0)
          && (effect->kind != EFFECT_RETURNS || result_used))
        return false;
  return !find_effect (model, EFFECT_NEEDS_PLAIN);
}

/* Whether nothing is left of CALL's argument at INDEX once it has returned. */

static bool
forgets_argument (const struct aliases *self, const gcall *call, int index)
{
  tree lhs = gimple_call_lhs (call);
  bool result_used
      = lhs && !(TREE_CODE (lhs) == SSA_NAME && has_zero_uses (lhs));
  if (const struct model *model = model_of_call (call))
    return model_forgets (model, index, result_used);
  const struct points_to *graph = self->symbol->graph;
  FOR_EACH_IN (instance, graph->instances)
    if (gimple_call_fndecl (call)
        && graph->steps.at[instance->call].instance == NO_INDEX
        && instance_point (self->program, graph, instance)
               == (int)gimple_uid (call))
      return self->program->symbols[instance->symbol]->decl
                 == gimple_call_fndecl (call)
             && summary_forgets (instance->summary,
                                 VALUE_FIRST_PARAMETER + index, result_used);
  return false;
}

static bool
is_harmless_call (const struct aliases *self, const gcall *call, tree alias)
{
  tree lhs = gimple_call_lhs (call);
  if (gimple_call_fn (call) == alias || gimple_call_chain (call) == alias
      || (lhs && is_through (lhs, alias)))
    return false;
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    if (gimple_call_arg (call, i) == alias
        && !forgets_argument (self, call, i))
      return false;
  return true;
}

static bool
is_harmless (const struct aliases *self, gimple *use, tree alias)
{
  if (const gcall *call = dyn_cast<gcall *> (use))
    return is_harmless_call (self, call, alias);
  if (gimple_assign_single_p (use))
    return gimple_vuse (use) && gimple_assign_rhs1 (use) != alias
           && (is_through (gimple_assign_lhs (use), alias)
               || is_through (gimple_assign_rhs1 (use), alias));
  if (gimple_code (use) == GIMPLE_COND)
    return self->names.contains (gimple_cond_lhs (use))
           && self->names.contains (gimple_cond_rhs (use));
  return is_gimple_assign (use)
         && gimple_assign_rhs_code (use) == POINTER_DIFF_EXPR
         && self->names.contains (gimple_assign_rhs1 (use))
         && self->names.contains (gimple_assign_rhs2 (use));
}

static void
add_use (struct aliases *self, struct alias_use use)
{
  for (struct alias_use &known : self->uses)
    if (known.statement == use.statement && known.on_edge == use.on_edge)
      {
        known.escapes |= use.escapes;
        return;
      }
  self->uses.safe_push (use);
}

static void
classify_use (struct aliases *self, use_operand_p use, tree alias)
{
  gimple *user = USE_STMT (use);
  if (gphi *phi = dyn_cast<gphi *> (user))
    {
      if (self->mixed_phis.contains (phi))
        add_use (self,
                 { phi,
                   gimple_phi_arg_edge (phi, PHI_ARG_INDEX_FROM_USE (use)),
                   true });
    }
  else if (is_null_test (user))
    self->null_tested = true;
  else if (!is_gimple_debug (user) && !derives_address (user, alias))
    add_use (self, { user, NULL, !is_harmless (self, user, alias) });
}

/* Find the aliases of BLOCK and their uses.  Return false if they are too
   many, or if one is where no code can go.  */

static bool
find_aliases (struct aliases *self, tree block)
{
  self->null_tested = false;
  do
    follow_derivations (self, block);
  while (self->names.length () <= MAX_USES && find_mixed_phi (self));
  for (tree alias : self->names)
    {
      use_operand_p use;
      imm_use_iterator uses;
      if (SSA_NAME_OCCURS_IN_ABNORMAL_PHI (alias)
          || self->uses.length () > MAX_USES)
        return false;
      FOR_EACH_IMM_USE_FAST (use, uses, alias)
        classify_use (self, use, alias);
    }
  for (struct alias_use use : self->uses)
    if (use.on_edge && (use.on_edge->flags & EDGE_COMPLEX))
      return false;
  return self->names.length () <= MAX_USES;
}

/* Deciding.  */

static basic_block
block_of (struct alias_use use)
{
  return use.on_edge ? use.on_edge->src : gimple_bb (use.statement);
}

/* Whether control cannot come to USE without passing another escape.  */

static bool
follows_an_escape (const struct aliases *self, const struct alias_use *use)
{
  for (const struct alias_use &other : self->uses)
    if (other.escapes && !other.on_edge && &other != use
        && (block_of (other) == block_of (*use)
                ? use->on_edge
                      || gimple_uid (other.statement)
                             < gimple_uid (use->statement)
                : dominated_by_p (CDI_DOMINATORS, block_of (*use),
                                  block_of (other))))
      return true;
  return false;
}

static bool
usually_stays (const struct aliases *self, const gcall *call)
{
  calculate_dominance_info (CDI_DOMINATORS);
  sreal escapes = 0;
  for (const struct alias_use &use : self->uses)
    if (use.escapes && !follows_an_escape (self, &use))
      escapes += (use.on_edge ? use.on_edge->count () : block_of (use)->count)
                     .to_sreal_scale (gimple_bb (call)->count);
  return escapes * 100 <= MAX_ESCAPE_PERCENT;
}

static HOST_WIDE_INT
widest_view (const struct aliases *self, const gimple *statement)
{
  HOST_WIDE_INT widest = 0;
  for (unsigned i = 0; i < gimple_num_ops (statement); i++)
    for (tree alias : self->names)
      if (gimple_op (statement, i)
          && is_through (gimple_op (statement, i), alias))
        widest = MAX (widest,
                      view_size (get_base_address (gimple_op (statement, i))));
  return widest;
}

bool
escapes_coldly (const struct planner *planner,
                const struct allocation *allocation, vec<int> *uses)
{
  tree block = gimple_call_lhs (allocation->call);
  bool throws = allocation_has (allocation, ALLOCATOR_THROWS);
  struct aliases aliases;
  aliases.program = planner->program;
  aliases.symbol = planner->symbol;
  if (!block || TREE_CODE (block) != SSA_NAME
      || constant_size (allocation) <= 0
      || allocation->model->allocator.kind != ALLOCATOR_NEW
      || allocation->model->effects.count
      || ((throws || !allocation->model->built_in) && cfun->eh->region_tree)
      || !find_aliases (&aliases, block) || (aliases.null_tested && !throws))
    return false;
  for (struct alias_use use : aliases.uses)
    if (!use.on_edge
        && (planner->lasting_jumps.contains (gimple_uid (use.statement))
            || widest_view (&aliases, use.statement)
                   > ROUND_UP (constant_size (allocation), BLOCK_ALIGN)))
      return false;
  if (!usually_stays (&aliases, allocation->call))
    return false;
  for (struct alias_use use : aliases.uses)
    uses->safe_push (gimple_uid (use.statement));
  return true;
}

/* Rewriting.  */

struct mover
{
  const struct allocation *allocation;
  tree slot, home;
};

static void
emit_move (struct emitter *code, const struct mover *mover)
{
  tree slot = build_fold_addr_expr (mover->slot);
  struct emitter move = emit_if (code, EQ_EXPR, emit_read (code, mover->home),
                                 slot, profile_probability::very_likely ());
  gcall *call = as_a<gcall *> (gimple_copy (mover->allocation->call));
  tree block = make_ssa_name (TREE_TYPE (gimple_call_lhs (call)));
  gimple_call_set_lhs (call, block);
  gimple_call_set_nothrow (
      call, !allocation_has (mover->allocation, ALLOCATOR_THROWS));
  gimple_call_set_ctrl_altering (call, false);
  gimple_set_vdef (call, NULL_TREE);
  gimple_set_vuse (call, NULL_TREE);
  gimple_set_uid (call, 0);
  emit (&move, call);
  struct emitter copy = emit_if (&move, NE_EXPR, block, null_pointer_node,
                                 profile_probability::very_likely ());
  emit_memmove (&copy, block, slot,
                size_int (constant_size (mover->allocation)));
  emit_assign (&move, mover->home, block);
  if (overwrites_dead_objects ())
    emit_overwrite (&move, mover->slot, size_zero_node,
                    DECL_SIZE_UNIT (mover->slot));
}

static void
relocate (struct emitter *code, const struct mover *mover, use_operand_p use)
{
  tree alias = USE_FROM_PTR (use);
  tree offset = make_ssa_name (ssizetype);
  emit (code, gimple_build_assign (offset, POINTER_DIFF_EXPR, alias,
                                   build_fold_addr_expr (mover->slot)));
  tree address = emit_offset (code, emit_read (code, mover->home), offset);
  SET_USE (use, emit_convert (code, TREE_TYPE (alias), address));
}

/* Give the PHI of USE a copy of its argument, made on the edge, and return the
   use by that copy.  */

static struct alias_use
copy_on_edge (struct alias_use use)
{
  use_operand_p argument
      = PHI_ARG_DEF_PTR_FROM_EDGE (use.statement, use.on_edge);
  tree alias = USE_FROM_PTR (argument);
  gimple *copy
      = gimple_build_assign (make_ssa_name (TREE_TYPE (alias)), alias);
  SET_USE (argument, gimple_assign_lhs (copy));
  gsi_insert_on_edge (use.on_edge, copy);
  return { copy, NULL, true };
}

static void
rewrite_use (const struct aliases *aliases, const struct mover *mover,
             struct alias_use use)
{
  if (gimple_clobber_p (use.statement))
    {
      remove_statement (use.statement);
      return;
    }
  struct emitter code = emitter_before (use.statement);
  if (use.escapes)
    emit_move (&code, mover);
  use_operand_p operand;
  ssa_op_iter operands;
  FOR_EACH_SSA_USE_OPERAND (operand, use.statement, operands, SSA_OP_USE)
    if (aliases->names.contains (USE_FROM_PTR (operand)))
      relocate (&code, mover, operand);
  update_stmt (use.statement);
}

void
promote_until_escape (const struct program *program,
                      const struct symbol *symbol,
                      const struct allocation *allocation, tree slot)
{
  struct aliases aliases;
  aliases.program = program;
  aliases.symbol = symbol;
  tree block = gimple_call_lhs (allocation->call);
  if (!block || !find_aliases (&aliases, block))
    return;
  struct mover mover
      = { allocation, slot, new_register (ptr_type_node, "home") };
  for (struct alias_use &use : aliases.uses)
    if (use.on_edge)
      use = copy_on_edge (use);
  gsi_commit_edge_inserts ();
  for (struct alias_use use : aliases.uses)
    rewrite_use (&aliases, &mover, use);
  struct emitter start = emitter_before (allocation->call);
  emit_assign (&start, mover.home, build_fold_addr_expr (slot));
  construct_in_slot (allocation, slot);
}
