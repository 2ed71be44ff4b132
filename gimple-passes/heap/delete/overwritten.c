/* GCC deletes a store that it sees overwritten, but gives up at any load in
   between that may alias it, and in D nearly every load may.  Whether one does
   can be asked at run time.  */

#include "heap/delete/dead.h"

#define MAX_STATEMENTS 32
#define MAX_DOUBTS 4

/* Whether the place and size of REFERENCE are known before EARLIER, which is
   in the same block.  */

static bool
is_known_at (tree reference, gimple *earlier)
{
  poly_int64 offset;
  tree base = get_addr_base_and_unit_offset (reference, &offset);
  if (!base || size_of_type (TREE_TYPE (reference)) <= 0
      || contains_bitfld_component_ref_p (reference))
    return false;
  if (TREE_CODE (base) != MEM_REF)
    return VAR_P (base) && may_be_aliased (base) && !DECL_HARD_REGISTER (base)
           && (TREE_ADDRESSABLE (base) || TREE_PUBLIC (base));
  if (TREE_CODE (TREE_OPERAND (base, 0)) != SSA_NAME)
    return false;
  gimple *definition = SSA_NAME_DEF_STMT (TREE_OPERAND (base, 0));
  if (gimple_bb (definition) != gimple_bb (earlier)
      || is_a<gphi *> (definition))
    return true;
  for (gimple_stmt_iterator i = gsi_for_stmt (earlier); !gsi_end_p (i);
       gsi_prev (&i))
    if (gsi_stmt (i) == definition)
      return definition != earlier;
  return false;
}

bool
is_overwritten (gimple *store, gimple *earlier, vec<tree> *doubts)
{
  tree place = gimple_assign_lhs (store);
  if (gimple_bb (store) != gimple_bb (earlier)
      || gimple_has_volatile_ops (store) || !is_known_at (place, earlier))
    return false;
  gimple_stmt_iterator next = gsi_for_stmt (store);
  for (int count = 0; count < MAX_STATEMENTS; count++)
    {
      gsi_next_nondebug (&next);
      gimple *statement = gsi_end_p (next) ? NULL : gsi_stmt (next);
      if (!statement || !is_gimple_assign (statement)
          || stmt_could_throw_p (cfun, statement)
          || (gimple_has_volatile_ops (statement)
              && !gimple_clobber_p (statement)))
        return false;
      if (ref_maybe_used_by_stmt_p (statement, place))
        {
          if (doubts->length () == MAX_DOUBTS
              || !is_known_at (gimple_assign_rhs1 (statement), earlier))
            return false;
          doubts->safe_push (gimple_assign_rhs1 (statement));
        }
      if (stmt_kills_ref_p (statement, place))
        return true;
    }
  return false;
}

static tree
emit_address (struct emitter *code, tree reference)
{
  mark_addressable (reference);
  tree address = build_fold_addr_expr (unshare_expr (reference));
  tree name = make_ssa_name (TREE_TYPE (address));
  emit (code, gimple_build_assign (name, address));
  return emit_convert (code, sizetype, name);
}

void
emit_jump_if_overlap (struct emitter *code, tree a, tree b, basic_block target)
{
  HOST_WIDE_INT a_size = size_of_type (TREE_TYPE (a)),
                b_size = size_of_type (TREE_TYPE (b));
  tree a_last
      = emit_plus (code, emit_address (code, a), size_int (a_size - 1));
  tree distance = emit_minus (code, a_last, emit_address (code, b));
  emit_jump_if (code, LT_EXPR, distance, size_int (a_size + b_size - 1),
                target, ALMOST_NEVER);
}
