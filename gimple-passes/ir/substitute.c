/* Substitution.  Debug statements are left alone: to a debugger the variable
   is optimized out.  */

#include "ir/emitter.h"

#include "alias.h"

/* The variable's new home, as the TYPE at OFFSET, whose own type says what it
   aliases.  */

static tree
new_base (const struct substitution *change, tree type, tree offset)
{
  if (change->untyped)
    offset = fold_convert (
        TREE_TYPE (TREE_OPERAND (memory_at (type, change->pointer, 0), 1)),
        offset);
  unsigned align = change->align;
  if (!integer_zerop (offset))
    align
        = MIN (align, least_bit_hwi (int_cst_value (offset)) * BITS_PER_UNIT);
  if (align && align < TYPE_ALIGN (type))
    type = build_aligned_type (type, align);
  return fold_build2 (
      MEM_REF, type, unshare_expr (change->pointer),
      int_const_binop (PLUS_EXPR, offset,
                       build_int_cst (TREE_TYPE (offset), change->offset)));
}

/* Substitute in the REFERENCE, and return whether it was to the variable.  */

static bool
substitute_in_reference (const struct substitution *change, tree *reference)
{
  if (get_base_address (*reference) != change->variable)
    return false;
  tree *base = reference;
  *reference = unshare_expr (*reference);
  while (handled_component_p (*base))
    base = &TREE_OPERAND (*base, 0);
  tree old = *base, type = TREE_TYPE (old);
  if (TREE_CODE (old) == TARGET_MEM_REF)
    {
      gcc_assert (!change->offset && !change->untyped);
      TMR_BASE (old) = unshare_expr (change->pointer);
      return true;
    }
  *base = new_base (change, type,
                    DECL_P (old) ? build_int_cst (build_pointer_type (type), 0)
                                 : TREE_OPERAND (old, 1));
  TREE_THIS_VOLATILE (*base) = TREE_THIS_VOLATILE (old);
  TREE_SIDE_EFFECTS (*base) = TREE_SIDE_EFFECTS (old);
  if (!DECL_P (old))
    REF_REVERSE_STORAGE_ORDER (*base) = REF_REVERSE_STORAGE_ORDER (old);
  return true;
}

/* What was a constant address may have to be computed now.  */

static bool
substitute_in_address (const struct substitution *change, tree *operand)
{
  tree reference = TREE_OPERAND (*operand, 0);
  bool was_constant = is_gimple_min_invariant (*operand);
  if (!substitute_in_reference (change, &reference))
    return false;
  tree base = get_base_address (reference);
  if (DECL_P (base))
    TREE_ADDRESSABLE (base) = true;
  *operand = build1 (ADDR_EXPR, TREE_TYPE (*operand), reference);
  recompute_tree_invariant_for_addr_expr (*operand);
  if (was_constant && !is_gimple_min_invariant (*operand))
    {
      gimple *definition = gimple_build_assign (
          make_ssa_name (TREE_TYPE (*operand)), *operand);
      gimple_stmt_iterator place = gsi_for_stmt (change->anchor);
      gsi_insert_before (&place, definition, GSI_SAME_STMT);
      *operand = gimple_assign_lhs (definition);
    }
  return true;
}

struct walk
{
  const struct substitution *change;
  bool changed;
};

static tree
substitute_in_operand (tree *operand, int *walk_subtrees, void *data)
{
  struct walk *walk = (struct walk *)data;
  bool is_address = TREE_CODE (*operand) == ADDR_EXPR;
  if (is_address || DECL_P (*operand) || REFERENCE_CLASS_P (*operand))
    if (is_address ? substitute_in_address (walk->change, operand)
                   : substitute_in_reference (walk->change, operand))
      {
        walk->changed = true;
        *walk_subtrees = false;
      }
  return NULL_TREE;
}

static void
substitute_in_statement (const struct substitution *change, gimple *statement)
{
  struct walk walk = { change, false };
  for (unsigned i = 0; i < gimple_num_ops (statement); i++)
    walk_tree (gimple_op_ptr (statement, i), substitute_in_operand, &walk,
               NULL);
  if (!walk.changed)
    return;
  if (gimple_assign_single_p (statement))
    gimple_assign_set_rhs_code (statement,
                                TREE_CODE (gimple_assign_rhs1 (statement)));
  update_stmt (statement);
}

static void
substitute_in_phi (const struct substitution *change, gphi *phi)
{
  for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
    {
      tree argument = gimple_phi_arg_def (phi, i);
      if (TREE_CODE (argument) == ADDR_EXPR
          && substitute_in_address (change, &argument))
        SET_PHI_ARG_DEF (phi, i, argument);
    }
}

void
substitute (const struct substitution *change)
{
  auto_vec<gimple *> statements;
  FOR_EACH_STATEMENT (i, cfun)
    statements.safe_push (gsi_stmt (i));
  for (gimple *statement : statements)
    if (gimple_clobber_p (statement)
        && get_base_address (gimple_assign_lhs (statement))
               == change->variable)
      remove_statement (statement);
    else
      substitute_in_statement (change, statement);
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (gphi_iterator i = gsi_start_phis (block); !gsi_end_p (i);
         gsi_next (&i))
      substitute_in_phi (change, i.phi ());
}

tree
copy_to_local (tree parameter)
{
  tree local = create_tmp_var (TYPE_MAIN_VARIANT (TREE_TYPE (parameter)),
                               get_name (parameter));
  SET_DECL_ALIGN (local, DECL_ALIGN (parameter));
  SET_DECL_PT_UID (local, DECL_PT_UID (parameter));
  DECL_SOURCE_LOCATION (local) = DECL_SOURCE_LOCATION (parameter);
  DECL_ABSTRACT_ORIGIN (local) = DECL_ORIGIN (parameter);
  TREE_ADDRESSABLE (local) = true;
  const struct substitution change = { parameter, build_fold_addr_expr (local),
                                       0,         DECL_ALIGN (local),
                                       false,     NULL };
  substitute (&change);
  gimple_seq code = NULL;
  tree value
      = is_aggregate (parameter) ? parameter : build_load (&code, parameter);
  gimple_seq_add_stmt (&code, gimple_build_assign (local, value));
  insert_at_entry (code);
  return local;
}
