/* Starting undefined stack memory as zeros.

   Where GCC has -ftrivial-auto-var-init, that clears each local at its
   declaration, and this does what is left: locals whose declaration a jump has
   passed, and alloca.  Elsewhere this does it all.  GCC's removal of dead
   stores then drops each clearing that a store makes needless.

   It is safe because a value that was undefined may be any.  */

#include "checks/checks.h"

void
ask_gcc_for_zeros (void)
{
  clear_at_declarations ();
  /* Or a constructor would make its object undefined again.  */
  flag_lifetime_dse = MIN (flag_lifetime_dse, 1);
}

static bool
is_users_local (tree decl)
{
  return decl && VAR_P (decl) && auto_var_in_fn_p (decl, current_function_decl)
         && !DECL_ARTIFICIAL (decl) && !DECL_HARD_REGISTER (decl)
         && !DECL_HAS_VALUE_EXPR_P (decl)
         && !has_attribute (decl, "uninitialized");
}

static void
clear_registers (void)
{
  gimple_seq code = NULL;
  unsigned version;
  tree name;
  FOR_EACH_SSA_NAME (version, name, cfun)
    if (SSA_NAME_IS_DEFAULT_DEF (name) && is_users_local (SSA_NAME_VAR (name))
        && !has_zero_uses (name) && !virtual_operand_p (name))
      {
        set_ssa_default_def (cfun, SSA_NAME_VAR (name), NULL_TREE);
        SSA_NAME_IS_DEFAULT_DEF (name) = false;
        gimple_seq_add_stmt (
            &code,
            gimple_build_assign (name, build_zero_cst (TREE_TYPE (name))));
      }
  insert_at_entry (code);
}

static gimple *
build_clearing (tree variable)
{
  tree bytes = build_array_type_nelts (unsigned_char_type_node,
                                       size_of_type (TREE_TYPE (variable)));
  return gimple_build_assign (
      memory_at (bytes, build_fold_addr_expr (variable), 0),
      build_constructor (bytes, NULL));
}

/* GCC's constant propagation takes the zeros that it has put in for
   undefined.  */

static void
make_zeros_explicit (void)
{
  auto_vec<gimple *> calls;
  FOR_EACH_STATEMENT (i, cfun)
    if (is_deferred_clearing (gsi_stmt (i)))
      calls.safe_push (gsi_stmt (i));
  for (gimple *call : calls)
    {
      tree lhs = gimple_call_lhs (call);
      if (lhs && TREE_CODE (lhs) == SSA_NAME)
        replace_statement (call,
                           gimple_seq_alloc_with_stmt (gimple_build_assign (
                               lhs, build_zero_cst (TREE_TYPE (lhs)))));
      else if (lhs && VAR_P (lhs) && size_of_type (TREE_TYPE (lhs)) > 0)
        replace_statement (call,
                           gimple_seq_alloc_with_stmt (build_clearing (lhs)));
    }
}

static void
clear_memory (void)
{
  struct points *points = points_new ();
  calculate_dominance_info (CDI_DOMINATORS);
  struct mention_table *mentions = mention_table_new ();
  auto_vec<struct crossing> starts;
  auto_vec<tree> variables;
  unsigned index;
  tree local;
  FOR_EACH_LOCAL_DECL (cfun, index, local)
    if (is_users_local (local) && !is_gimple_reg (local)
        && size_of_type (TREE_TYPE (local)) > 0)
      {
        struct crossing start
            = find_scope_start (points, find_local (mentions, local));
        const gimple *first
            = start.on_edge ? NULL : points->statements[start.point];
        if (!start.point
            || (first && gimple_get_lhs (first) == local
                && !gimple_clobber_p (first)))
          continue;
        starts.safe_push (start);
        variables.safe_push (local);
      }
  free_dominance_info (CDI_DOMINATORS);
  mention_table_free (mentions);
  for (unsigned i = 0; i < starts.length (); i++)
    insert_at_crossing (points, starts[i], build_clearing (variables[i]));
  gsi_commit_edge_inserts ();
  points_free (points);
}

static void
clear_allocas (void)
{
  auto_vec<gcall *> calls;
  FOR_EACH_STATEMENT (i, cfun)
    if (gimple_alloca_call_p (gsi_stmt (i)) && gimple_call_lhs (gsi_stmt (i)))
      calls.safe_push (as_a<gcall *> (gsi_stmt (i)));
  for (gcall *call : calls)
    {
      struct emitter code = emitter_after (call);
      emit_call (&code, builtin_decl_explicit (BUILT_IN_MEMSET),
                 emit_read (&code, gimple_call_lhs (call)), integer_zero_node,
                 gimple_call_arg (call, 0));
    }
}

void
clear_undefined_memory (void)
{
  clear_registers ();
  clear_memory ();
  make_zeros_explicit ();
  clear_allocas ();
  update_virtual_operands ();
}
