/* A small array in a vector register.

       int v[4] = { ... };
       v[i] = x;              =>    v = { 0, 1, 2, 3 } == i ? x : v;
       *out = v;                    *out = v;

   In memory, reading the whole array just after writing one element stalls
   the processor.  That is what makes a register the cheaper home, on a target
   that can set and pick an element by a variable index.

   It is safe because every statement that names the array is rewritten, and
   none lets its address out.  Elements are kept as integers, so that all bits
   survive.  */

#include "locals/scalars/pieces.h"
#include "locals/scalars/rounds.h"
#include "safety/roots.h"
#include "ir/emitter.h"
#include "safety/gate.h"

#define MAX_INDEXED_ACCESSES 4

struct lanes
{
  tree variable, type, reg;
  HOST_WIDE_INT lane_bits;
};

/* The index by which STATEMENT accesses one of LANES, or null.  */

static tree
lane_index (const struct lanes *lanes, gimple *statement)
{
  struct local_access access;
  if (describe_access (statement, lanes->variable, &access))
    return access.type && access.size == lanes->lane_bits
                   && access.offset % access.size == 0
               ? size_int (access.offset / access.size)
               : NULL_TREE;
  tree element = indexed_element (statement, lanes->variable);
  return element && element == *scalar_reference (statement)
                 && is_whole (TREE_OPERAND (element, 0), lanes->variable)
                 && size_of_type (TREE_TYPE (element)) * BITS_PER_UNIT
                        == lanes->lane_bits
                 && is_plain_scalar (TREE_TYPE (element), lanes->lane_bits)
             ? TREE_OPERAND (element, 1)
             : NULL_TREE;
}

/* Whether STATEMENT copies all of the array to or from other memory, or clears
   it.  */

static bool
is_whole_copy (const struct lanes *lanes, gimple *statement,
               struct local_access *access)
{
  if (!describe_access (statement, lanes->variable, access)
      || access->kind != LOCAL_COPY)
    return false;
  return access->copy.size == size_of_type (lanes->type)
         && access->offset != access->source_offset
         && (access->copy.from ? TREE_CODE (access->copy.from) != STRING_CST
                               : integer_zerop (access->copy.byte));
}

/* Find the vector type for LOCAL, if it has a store by a variable index.  */

static bool
find_lanes (const struct local *local, struct lanes *lanes)
{
  *lanes = { local->decl, NULL_TREE, NULL_TREE, 0 };
  for (gimple *statement : local->statements)
    if (tree element = gimple_vdef (statement)
                           ? indexed_element (statement, local->decl)
                           : NULL_TREE)
      lanes->lane_bits = size_of_type (TREE_TYPE (element)) * BITS_PER_UNIT;
  HOST_WIDE_INT bits = size_of_type (TREE_TYPE (local->decl)) * BITS_PER_UNIT;
  if (!pow2p_hwi (bits) || !pow2p_hwi (lanes->lane_bits)
      || lanes->lane_bits > MIN (bits / 2, BITS_PER_WORD))
    return false;
  lanes->type = build_vector_type (bits_type (lanes->lane_bits),
                                   bits / lanes->lane_bits);
  machine_mode mode = TYPE_MODE (lanes->type);
  return VECTOR_MODE_P (mode) && can_vec_set_var_idx_p (mode)
         && can_vec_perm_var_p (mode);
}

static bool
pays_off (const struct local *local, const struct lanes *lanes)
{
  int indexed = 0;
  bool is_read_whole = false;
  for (gimple *statement : local->statements)
    {
      struct local_access access;
      if (tree index = lane_index (lanes, statement))
        indexed += TREE_CODE (index) == SSA_NAME;
      else if (is_whole_copy (lanes, statement, &access))
        is_read_whole |= access.offset == ELSEWHERE;
      else if (!gimple_clobber_p (statement))
        return false;
    }
  return is_read_whole && indexed <= MAX_INDEXED_ACCESSES;
}

static tree
build_splat (gimple_seq *code, const struct lanes *lanes, tree value)
{
  return gimple_build_vector_from_val (
      code, lanes->type,
      reinterpret (code, TREE_TYPE (lanes->type), unshare_expr (value)));
}

static tree
build_lane_access (gimple_seq *code, const struct lanes *lanes,
                   gimple *statement, tree index)
{
  tree lane = TREE_TYPE (lanes->type), all = build_load (code, lanes->reg);
  tree indices = build_splat (code, lanes, index);
  if (!gimple_vdef (statement))
    {
      all = gimple_build (code, VEC_PERM_EXPR, lanes->type, all, all, indices);
      return reinterpret (code, TREE_TYPE (gimple_assign_lhs (statement)),
                          gimple_build (code, BIT_FIELD_REF, lane, all,
                                        TYPE_SIZE (lane), bitsize_zero_node));
    }
  tree series = build_vec_series (lanes->type, build_zero_cst (lane),
                                  build_one_cst (lane));
  tree chosen = gimple_build (code, EQ_EXPR, truth_type_for (lanes->type),
                              series, indices);
  return gimple_build (
      code, VEC_COND_EXPR, lanes->type, chosen,
      build_splat (code, lanes, gimple_assign_rhs1 (statement)), all);
}

static void
rewrite (const struct lanes *lanes, gimple *statement)
{
  gimple_seq code = NULL;
  struct local_access access;
  tree to = lanes->reg, value = build_zero_cst (lanes->type);
  if (tree index = lane_index (lanes, statement))
    {
      value = build_lane_access (&code, lanes, statement, index);
      to = gimple_vdef (statement) ? to : gimple_assign_lhs (statement);
    }
  else if (!is_whole_copy (lanes, statement, &access))
    to = NULL_TREE;
  else if (access.offset == ELSEWHERE)
    {
      to = view_of (access.copy.to, lanes->type, 0);
      value = build_load (&code, lanes->reg);
    }
  else if (access.copy.from)
    value = build_load (&code, view_of (access.copy.from, lanes->type, 0));
  if (to)
    gimple_seq_add_stmt (&code, gimple_build_assign (to, value));
  replace_statement (statement, code);
}

bool
keep_in_vector (const struct local *local)
{
  struct lanes lanes;
  if (!find_lanes (local, &lanes) || !pays_off (local, &lanes)
      || !allows (ask_collector (local->decl)))
    return false;
  struct subject subject
      = local_subject (local->decl, first_statement (local));
  if (!passes_gate (&subject, TRANSFORM_VECTOR))
    return false;
  lanes.reg = new_register (lanes.type, "lanes");
  for (gimple *statement : local->statements)
    rewrite (&lanes, statement);
  insert_at_entry (gimple_seq_alloc_with_stmt (
      gimple_build_assign (lanes.reg, build_zero_cst (lanes.type))));
  remark_done (&subject, TRANSFORM_VECTOR, "is kept in a vector register");
  return true;
}
