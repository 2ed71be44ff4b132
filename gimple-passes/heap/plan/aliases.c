/* Finding aliases.  A use *escapes* if it could make a pointer to the block
   that is no alias, or reveal the address.  */

#include "heap/plan/planner.h"

#define MAX_USES 128

/* The aliases.  */

static tree
derived_alias (struct name_use use, const void *aliases)
{
  if (!use.on_edge)
    return derived_address (use);
  return ((const struct aliases *)aliases)->mixed_phis.contains (use.statement)
             ? NULL_TREE
             : gimple_phi_result (use.statement);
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
is_harmless_call (const struct aliases *self, const gcall *call, tree alias)
{
  tree lhs = gimple_call_lhs (call);
  if (gimple_call_fn (call) == alias || gimple_call_chain (call) == alias
      || pointer_of (lhs) == alias)
    return false;
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    if (gimple_call_arg (call, i) == alias
        && !forgets_argument (self->program, self->symbol, call, i))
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
           && (pointer_of (gimple_assign_lhs (use)) == alias
               || pointer_of (gimple_assign_rhs1 (use)) == alias);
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

bool
find_aliases (struct aliases *self, tree block)
{
  use_list uses;
  do
    {
      uses.truncate (0);
      self->names.truncate (0);
      self->names.safe_push (block);
      if (!follow_uses (&self->names, derived_alias, self, MAX_USES, &uses))
        return false;
    }
  while (find_mixed_phi (self));

  self->null_tested = false;
  for (struct name_use use : uses)
    if (SSA_NAME_OCCURS_IN_ABNORMAL_PHI (use.name)
        || (use.on_edge && !use.derived
            && (use.on_edge->flags & EDGE_COMPLEX)))
      return false;
    else if (is_null_test (use.statement))
      self->null_tested = true;
    else if (!use.derived)
      add_use (self, { use.statement, use.on_edge,
                       use.on_edge
                           || !is_harmless (self, use.statement, use.name) });
  return true;
}
