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

#include "locals/scalars/scalars.h"

#define MAX_INDEXED_ACCESSES 4

struct vector
{
  tree variable, type, reg;
  HOST_WIDE_INT lane_bits;
};

/* The index by which STATEMENT accesses one lane of VECTOR, or null.  */

static tree
lane_index (const struct vector *vector, gimple *statement)
{
  struct local_access access;
  if (describe_access (statement, vector->variable, &access))
    return access.type && access.size == vector->lane_bits
                   && access.offset % access.size == 0
               ? size_int (access.offset / access.size)
               : NULL_TREE;
  tree element = indexed_element (statement, vector->variable);
  return element && element == *scalar_reference (statement)
                 && is_whole (TREE_OPERAND (element, 0), vector->variable)
                 && size_of_type (TREE_TYPE (element)) * BITS_PER_UNIT
                        == vector->lane_bits
                 && is_plain_scalar (TREE_TYPE (element), vector->lane_bits)
             ? TREE_OPERAND (element, 1)
             : NULL_TREE;
}

/* Whether STATEMENT copies all of the array to or from other memory, or clears
   it.  */

static bool
is_whole_copy (const struct vector *vector, gimple *statement,
               struct local_access *access)
{
  if (!describe_access (statement, vector->variable, access)
      || access->kind != LOCAL_COPY)
    return false;
  return access->copy.size == size_of_type (vector->type)
         && access->offset != access->source_offset
         && (access->copy.from ? TREE_CODE (access->copy.from) != STRING_CST
                               : integer_zerop (access->copy.byte));
}

/* Find the vector type for LOCAL, if it has a store by a variable index.  */

static bool
find_lanes (const struct local *local, struct vector *vector)
{
  *vector = { local->decl, NULL_TREE, NULL_TREE, 0 };
  for (gimple *statement : local->statements)
    if (tree element = gimple_vdef (statement)
                           ? indexed_element (statement, local->decl)
                           : NULL_TREE)
      vector->lane_bits = size_of_type (TREE_TYPE (element)) * BITS_PER_UNIT;
  HOST_WIDE_INT bits = size_of_type (TREE_TYPE (local->decl)) * BITS_PER_UNIT;
  if (!pow2p_hwi (bits) || !pow2p_hwi (vector->lane_bits)
      || vector->lane_bits > MIN (bits / 2, BITS_PER_WORD))
    return false;
  vector->type = build_vector_type (bits_type (vector->lane_bits),
                                    bits / vector->lane_bits);
  machine_mode mode = TYPE_MODE (vector->type);
  return VECTOR_MODE_P (mode) && can_vec_set_var_idx_p (mode)
         && can_vec_perm_var_p (mode);
}

static bool
pays_off (const struct local *local, const struct vector *vector)
{
  int indexed = 0;
  bool is_read_whole = false;
  for (gimple *statement : local->statements)
    {
      struct local_access access;
      if (tree index = lane_index (vector, statement))
        indexed += TREE_CODE (index) == SSA_NAME;
      else if (is_whole_copy (vector, statement, &access))
        is_read_whole |= access.offset == ELSEWHERE;
      else if (!gimple_clobber_p (statement))
        return false;
    }
  return is_read_whole && indexed <= MAX_INDEXED_ACCESSES;
}

static tree
build_splat (gimple_seq *code, const struct vector *vector, tree value)
{
  return gimple_build_vector_from_val (
      code, vector->type,
      reinterpret (code, TREE_TYPE (vector->type), unshare_expr (value)));
}

static tree
build_lane_access (gimple_seq *code, const struct vector *vector,
                   gimple *statement, tree index)
{
  tree lane = TREE_TYPE (vector->type), all = build_load (code, vector->reg);
  tree indices = build_splat (code, vector, index);
  if (!gimple_vdef (statement))
    {
      all = gimple_build (code, VEC_PERM_EXPR, vector->type, all, all,
                          indices);
      return reinterpret (code, TREE_TYPE (gimple_assign_lhs (statement)),
                          gimple_build (code, BIT_FIELD_REF, lane, all,
                                        TYPE_SIZE (lane), bitsize_zero_node));
    }
  tree series = build_vec_series (vector->type, build_zero_cst (lane),
                                  build_one_cst (lane));
  tree chosen = gimple_build (code, EQ_EXPR, truth_type_for (vector->type),
                              series, indices);
  return gimple_build (
      code, VEC_COND_EXPR, vector->type, chosen,
      build_splat (code, vector, gimple_assign_rhs1 (statement)), all);
}

static void
rewrite (const struct vector *vector, gimple *statement)
{
  gimple_seq code = NULL;
  struct local_access access;
  tree to = vector->reg, value = build_zero_cst (vector->type);
  if (tree index = lane_index (vector, statement))
    {
      value = build_lane_access (&code, vector, statement, index);
      to = gimple_vdef (statement) ? to : gimple_assign_lhs (statement);
    }
  else if (!is_whole_copy (vector, statement, &access))
    to = NULL_TREE;
  else if (access.offset == ELSEWHERE)
    {
      to = view_of (access.copy.to, vector->type, 0);
      value = build_load (&code, vector->reg);
    }
  else if (access.copy.from)
    value = build_load (&code, view_of (access.copy.from, vector->type, 0));
  if (to)
    gimple_seq_add_stmt (&code, gimple_build_assign (to, value));
  replace_statement (statement, code);
}

bool
keep_in_vector (const struct local *local)
{
  struct vector vector;
  if (!find_lanes (local, &vector) || !pays_off (local, &vector)
      || !allows (ask_collector (local->decl)))
    return false;
  struct subject subject
      = local_subject (local->decl, first_statement (local));
  if (!passes_gate (&subject, TRANSFORM_VECTOR))
    return false;
  vector.reg = new_register (vector.type, "lanes");
  for (gimple *statement : local->statements)
    rewrite (&vector, statement);
  insert_at_entry (gimple_seq_alloc_with_stmt (
      gimple_build_assign (vector.reg, build_zero_cst (vector.type))));
  remark_done (&subject, TRANSFORM_VECTOR, "is kept in a vector register");
  return true;
}
