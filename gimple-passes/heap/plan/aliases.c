/* Finding aliases.  A use *escapes* if it could make a pointer to the block
   that is no alias, or reveal the address.  */

#include "heap/plan/aliases.h"

#include "heap/plan/clones.h"
#include "runtime/registry.h"
#include "ir/uses.h"

#define MAX_USES 64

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
        && graph->constraints.at[instance->call].instance == NO_INDEX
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

bool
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
