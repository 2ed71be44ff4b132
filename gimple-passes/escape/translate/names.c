/* What can be told about an SSA name from its definition and its uses.  */

#include "escape/translate/translator.h"

/* A number below this, made from an address, cannot lead back to it.  */
#define LOW_BITS_LIMIT 4096

/* How many definitions back the stride of an offset is looked for.  */
#define MAX_OFFSET_DEPTH 6
#define MAX_FACTOR (1 << 24)

static bool
can_hold_address (tree type)
{
  return (INTEGRAL_TYPE_P (type) || VECTOR_INTEGER_TYPE_P (type))
         && size_of_type (type) >= WORD_BYTES;
}

static bool
is_cast (const gimple *statement)
{
  return is_gimple_assign (statement)
         && CONVERT_EXPR_CODE_P (gimple_assign_rhs_code (statement));
}

static bool
is_cast_pointer (tree name)
{
  const gimple *definition = SSA_NAME_DEF_STMT (name);
  return is_cast (definition)
         && POINTER_TYPE_P (TREE_TYPE (gimple_assign_rhs1 (definition)));
}

/* If USE keeps only the low bits of its operand, return how many values they
   can have; otherwise 0.  */

static HOST_WIDE_INT
low_bits_range (const gimple *use)
{
  if (!is_gimple_assign (use) || gimple_num_ops (use) != 3
      || !tree_fits_uhwi_p (gimple_assign_rhs2 (use))
      || tree_to_uhwi (gimple_assign_rhs2 (use)) > LOW_BITS_LIMIT)
    return 0;
  HOST_WIDE_INT constant = tree_to_uhwi (gimple_assign_rhs2 (use));
  if (gimple_assign_rhs_code (use) == BIT_AND_EXPR)
    return constant + 1;
  return gimple_assign_rhs_code (use) == TRUNC_MOD_EXPR && pow2p_hwi (constant)
             ? constant
             : 0;
}

static bool
is_test (const gimple *use)
{
  return gimple_code (use) == GIMPLE_COND || gimple_code (use) == GIMPLE_SWITCH
         || (is_gimple_assign (use)
             && TREE_CODE_CLASS (gimple_assign_rhs_code (use))
                    == tcc_comparison);
}

bool
is_only_tested (tree name)
{
  use_list uses;
  find_uses (name, &uses);
  for (struct name_use use : uses)
    if (!is_test (use.statement)
        && !(low_bits_range (use.statement) && is_cast_pointer (name)))
      return false;
  return true;
}

bool
reveals_address (tree name)
{
  use_list uses;
  find_uses (name, &uses);
  for (struct name_use use : uses)
    if (!IN_RANGE (low_bits_range (use.statement), 1, BLOCK_ALIGN))
      return true;
  return false;
}

/* Whether NAME is loaded from memory of any type, which is what a short memcpy
   becomes.  */

static bool
is_raw_load (tree name)
{
  const gimple *definition = SSA_NAME_DEF_STMT (name);
  return gimple_assign_load_p (definition)
         && gimple_assign_rhs_code (definition) == MEM_REF
         && TYPE_REF_CAN_ALIAS_ALL (
             TREE_TYPE (TREE_OPERAND (gimple_assign_rhs1 (definition), 1)));
}

/* Whether NAME is a word that is only moved from memory to memory.  */

static bool
is_moved_word (tree name)
{
  const gimple *definition = SSA_NAME_DEF_STMT (name);
  use_operand_p use;
  gimple *user;
  return gimple_assign_load_p (definition)
         && gimple_assign_rhs_code (definition) == MEM_REF
         && single_imm_use (name, &use, &user) && gimple_assign_single_p (user)
         && gimple_store_p (user) && gimple_assign_rhs1 (user) == name;
}

/* The name that STATEMENT computes from other names, if it does.  */

static tree
computed_name (gimple *statement)
{
  if (gimple_code (statement) == GIMPLE_PHI)
    return gimple_phi_result (statement);
  if (!is_gimple_assign (statement) || gimple_vuse (statement)
      || is_test (statement)
      || gimple_assign_rhs_code (statement) == POINTER_DIFF_EXPR)
    return NULL_TREE;
  return gimple_assign_lhs (statement);
}

static void
reach (tree name, bitmap reached, vec<tree> *work)
{
  if (name && TREE_CODE (name) == SSA_NAME
      && can_hold_address (TREE_TYPE (name))
      && bitmap_set_bit (reached, SSA_NAME_VERSION (name)))
    work->safe_push (name);
}

static tree
computed_integer (struct name_use use, const void *)
{
  tree name = computed_name (use.statement);
  return name && TREE_CODE (name) == SSA_NAME
                 && can_hold_address (TREE_TYPE (name))
             ? name
             : NULL_TREE;
}

static void
reach_operands (gimple *definition, bitmap reached, vec<tree> *work)
{
  if (gphi *phi = dyn_cast<gphi *> (definition))
    for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
      reach (gimple_phi_arg_def (phi, i), reached, work);
  else if (computed_name (definition))
    for (unsigned i = 1; i < gimple_num_ops (definition); i++)
      reach (gimple_op (definition, i), reached, work);
}

bool
has_address_bits (tree operand)
{
  auto_bitmap reached;
  auto_vec<tree> work;
  for (reach (operand, reached, &work); !work.is_empty ();)
    {
      tree name = work.pop ();
      if (is_cast_pointer (name))
        return true;
      if (!low_bits_range (SSA_NAME_DEF_STMT (name)))
        reach_operands (SSA_NAME_DEF_STMT (name), reached, &work);
    }
  return false;
}

void
find_address_integers (bitmap names)
{
  auto_bitmap to_pointer;
  auto_vec<tree> forward, backward;
  unsigned version;
  tree name;
  FOR_EACH_SSA_NAME (version, name, cfun)
    {
      const gimple *definition = SSA_NAME_DEF_STMT (name);
      if (!definition || virtual_operand_p (name))
        continue;
      if (POINTER_TYPE_P (TREE_TYPE (name)) && is_cast (definition))
        reach (gimple_assign_rhs1 (definition), to_pointer, &backward);
      else if ((is_cast_pointer (name) && !is_only_tested (name))
               || is_moved_word (name) || is_raw_load (name))
        reach (name, names, &forward);
    }
  use_list uses;
  follow_uses (&forward, computed_integer, NULL, UINT_MAX, &uses);
  for (tree integer : forward)
    bitmap_set_bit (names, SSA_NAME_VERSION (integer));
  while (!backward.is_empty ())
    reach_operands (SSA_NAME_DEF_STMT (backward.pop ()), to_pointer,
                    &backward);
  bitmap_ior_into (names, to_pointer);
}

bool
is_tracked (struct translator *self, tree operand)
{
  return POINTER_TYPE_P (TREE_TYPE (operand))
         || (TREE_CODE (operand) == SSA_NAME
             && bitmap_bit_p (self->tracked_integers,
                              SSA_NAME_VERSION (operand)));
}

/* Offsets.  */

static struct displacement displacement_within (tree offset, int depth);

/* Whether an offset of TYPE is what it would be without wrapping, or differs
   from that as an address does.  */

static bool
keeps_multiples (tree type)
{
  return INTEGRAL_TYPE_P (type)
         && (TYPE_PRECISION (type) >= POINTER_SIZE
             || TYPE_OVERFLOW_UNDEFINED (type));
}

static struct displacement
scaled (struct displacement at, tree factor)
{
  /* A huge factor is meant to wrap, as in an exact division.  */
  if (!cst_and_fits_in_hwi (factor)
      || absu_hwi (int_cst_value (factor)) > MAX_FACTOR)
    return ANY_DISPLACEMENT;
  HOST_WIDE_INT by = displacement_of (int_cst_value (factor), 0).offset;
  return displacement_of (at.offset * by, at.stride * by);
}

static struct displacement
displacement_of_operation (enum tree_code code, tree type, tree a, tree b,
                           int depth)
{
  if (!keeps_multiples (type))
    return ANY_DISPLACEMENT;
  if (CONVERT_EXPR_CODE_P (code) && keeps_multiples (TREE_TYPE (a))
      && TYPE_PRECISION (TREE_TYPE (a)) <= TYPE_PRECISION (type))
    return displacement_within (a, depth);
  if (b && code == PLUS_EXPR)
    return displacement_add (displacement_within (a, depth),
                             displacement_within (b, depth));
  if (code == NEGATE_EXPR)
    return scaled (displacement_within (a, depth), integer_minus_one_node);
  return b && code == MULT_EXPR ? scaled (displacement_within (a, depth), b)
                                : ANY_DISPLACEMENT;
}

static struct displacement
displacement_within (tree offset, int depth)
{
  if (cst_and_fits_in_hwi (offset))
    return displacement_of (int_cst_value (offset), 0);
  if (depth-- == 0)
    return ANY_DISPLACEMENT;
  tree type = TREE_TYPE (offset);
  if (UNARY_CLASS_P (offset) || BINARY_CLASS_P (offset))
    return displacement_of_operation (
        TREE_CODE (offset), type, TREE_OPERAND (offset, 0),
        BINARY_CLASS_P (offset) ? TREE_OPERAND (offset, 1) : NULL_TREE, depth);
  if (TREE_CODE (offset) != SSA_NAME
      || !is_gimple_assign (SSA_NAME_DEF_STMT (offset)))
    return ANY_DISPLACEMENT;
  const gimple *definition = SSA_NAME_DEF_STMT (offset);
  if (gimple_assign_rhs_code (definition) == SSA_NAME)
    return displacement_within (gimple_assign_rhs1 (definition), depth);
  return displacement_of_operation (gimple_assign_rhs_code (definition), type,
                                    gimple_assign_rhs1 (definition),
                                    gimple_assign_rhs2 (definition), depth);
}

struct displacement
displacement_by (tree offset)
{
  return displacement_within (offset, MAX_OFFSET_DEPTH);
}

/* Bases.  */

#define MAX_NAMES_TRACED 16

/* The pointer that POINTER is at some offset from, or null if there is
   none.  */

static tree
displaced_pointer (tree pointer)
{
  if (TREE_CODE (pointer) == ADDR_EXPR)
    {
      tree base = get_base_address (TREE_OPERAND (pointer, 0));
      return TREE_CODE (base) == MEM_REF ? TREE_OPERAND (base, 0) : base;
    }
  if (TREE_CODE (pointer) != SSA_NAME)
    return NULL_TREE;
  const gassign *definition
      = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (pointer));
  if (!definition
      || !POINTER_TYPE_P (TREE_TYPE (gimple_assign_rhs1 (definition))))
    return NULL_TREE;
  enum tree_code code = gimple_assign_rhs_code (definition);
  return code == POINTER_PLUS_EXPR || code == SSA_NAME || code == ADDR_EXPR
             ? gimple_assign_rhs1 (definition)
             : NULL_TREE;
}

/* Whether all the definitions of A and B lead back to one variable or one
   name, if that of STOP is not followed.  That base dominates them all, so
   none has a value from before it was last set.  */

static bool
have_one_base (tree a, tree b, tree stop)
{
  auto_vec<tree, MAX_NAMES_TRACED> seen;
  tree base = NULL_TREE;
  seen.quick_push (a);
  seen.quick_push (b);
  for (unsigned i = 0; i < seen.length () && i < MAX_NAMES_TRACED; i++)
    {
      gphi *phi = TREE_CODE (seen[i]) == SSA_NAME && seen[i] != stop
                      ? dyn_cast<gphi *> (SSA_NAME_DEF_STMT (seen[i]))
                      : NULL;
      for (unsigned k = 0; phi && k < gimple_phi_num_args (phi); k++)
        if (!seen.contains (gimple_phi_arg_def (phi, k)))
          seen.safe_push (gimple_phi_arg_def (phi, k));
      tree next
          = phi || seen[i] == stop ? NULL_TREE : displaced_pointer (seen[i]);
      if (next && !seen.contains (next))
        seen.safe_push (next);
      if (phi || next)
        continue;
      if (base && base != seen[i])
        return false;
      base = seen[i];
    }
  return base && seen.length () <= MAX_NAMES_TRACED;
}

bool
share_a_base (tree a, tree b)
{
  return have_one_base (a, b, NULL_TREE) || have_one_base (a, b, b);
}
