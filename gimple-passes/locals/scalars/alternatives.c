/* Selects where they do no harm, and branches elsewhere.  */

#include "locals/scalars/scalars.h"

static tree
build_select (gimple_seq *code, tree selector, tree key, tree chosen,
              tree otherwise)
{
  tree test = make_ssa_name (boolean_type_node),
       result = make_ssa_name (TREE_TYPE (otherwise));
  gimple_seq_add_stmt (code,
                       gimple_build_assign (test, EQ_EXPR, selector, key));
  gimple_seq_add_stmt (code,
                       gimple_build_assign (result, COND_EXPR, test,
                                            unshare_expr (chosen), otherwise));
  return result;
}

/* A bool that is not chosen may hold any byte, so it is read as one.  */

static tree
build_any_load (gimple_seq *code, tree reference)
{
  tree type = TREE_TYPE (reference);
  if (INTEGRAL_TYPE_P (type) && !type_has_mode_precision_p (type)
      && !contains_bitfld_component_ref_p (reference))
    reference = build1 (
        VIEW_CONVERT_EXPR,
        build_nonstandard_integer_type (tree_to_shwi (TYPE_SIZE (type)), true),
        reference);
  return build_load (code, reference);
}

static void
select_load (gimple *load, tree selector,
             const vec<struct alternative> &alternatives)
{
  gimple_seq code = NULL;
  tree value = build_any_load (&code, alternatives[0].reference);
  for (unsigned i = 1; i < alternatives.length (); i++)
    value = build_select (&code, selector, alternatives[i].key,
                          build_any_load (&code, alternatives[i].reference),
                          value);
  value = gimple_convert (&code, TREE_TYPE (gimple_assign_lhs (load)), value);
  gimple_seq_add_stmt (&code,
                       gimple_build_assign (gimple_assign_lhs (load), value));
  replace_statement (load, code);
}

static void
select_store (gimple *store, tree selector,
              const vec<struct alternative> &alternatives)
{
  gimple_seq code = NULL;
  for (struct alternative each : alternatives)
    {
      tree value = build_select (&code, selector, each.key,
                                 gimple_assign_rhs1 (store),
                                 build_load (&code, each.reference));
      gimple_seq_add_stmt (
          &code, gimple_build_assign (unshare_expr (each.reference), value));
    }
  replace_statement (store, code);
}

static void
branch (gimple *statement, int index, tree selector,
        const vec<struct alternative> &alternatives)
{
  struct emitter code = emitter_before (statement);
  basic_block rejoin = gimple_bb (statement);
  for (int i = alternatives.length () - 1; i >= 0; i--)
    {
      struct emitter chosen
          = i ? emit_if (&code, EQ_EXPR, selector, alternatives[i].key,
                         profile_probability::always ()
                             .apply_scale (1, i + 1)
                             .guessed (),
                         rejoin)
              : code;
      emit_assign (
          &chosen,
          index ? gimple_assign_lhs (statement) : alternatives[i].reference,
          index ? alternatives[i].reference : gimple_assign_rhs1 (statement));
    }
  remove_statement (statement);
}

/* A select writes back what it has read from the places not chosen, so it
   takes a type that keeps every bit.  */

void
expand_alternatives (gimple *statement, int index, tree selector,
                     const vec<struct alternative> &alternatives)
{
  tree type = TREE_TYPE (gimple_op (statement, index));
  for (struct alternative each : alternatives)
    suppress_warning (get_base_address (each.reference));
  if (TREE_CODE (gimple_assign_lhs (statement)) == SSA_NAME)
    select_load (statement, selector, alternatives);
  else if (POINTER_TYPE_P (type)
           || (INTEGRAL_TYPE_P (type) && type_has_mode_precision_p (type)))
    select_store (statement, selector, alternatives);
  else
    branch (statement, index, selector, alternatives);
}
