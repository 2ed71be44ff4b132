/* Pointers keep their types, and only the accesses change:

       *p = 1;       =>      *(volatile int __lds *) (unsigned) p = 1;

   An access is volatile so that GCC makes no gather or library call of it,
   neither of which would keep the address space.  For the same reason, copies
   and fills first become loops.  */

#include "device.h"

#include "builtins.h"
#include "gimplify-me.h"

/* A copy or fill, by its addresses.  FROM is null for a fill.  */
struct transfer
{
  tree to, from, byte, size;
};

static bool
is_plain_memory (tree reference)
{
  return TREE_CODE (reference) != STRING_CST
         && !is_gimple_reg (get_base_address (reference));
}

static bool
describe_transfer (gimple *statement, struct transfer *transfer)
{
  bool fills = gimple_call_builtin_p (statement, BUILT_IN_MEMSET);
  if (fills || gimple_call_builtin_p (statement, BUILT_IN_MEMCPY))
    {
      tree source = gimple_call_arg (statement, 1);
      *transfer = { gimple_call_arg (statement, 0), fills ? NULL_TREE : source,
                    source, gimple_call_arg (statement, 2) };
      return !gimple_call_lhs (statement);
    }
  struct copy copy;
  if (!is_gimple_assign (statement)
      || !is_aggregate (gimple_assign_lhs (statement))
      || !describe_copy (statement, &copy)
      || (copy.from && !is_plain_memory (copy.from)))
    return false;
  *transfer = { build_fold_addr_expr (copy.to),
                copy.from ? build_fold_addr_expr (copy.from) : NULL_TREE,
                copy.byte, size_int (copy.size) };
  return true;
}

static bool
is_scalar_access (tree reference)
{
  tree type = TREE_TYPE (reference);
  for (tree part = reference; handled_component_p (part);
       part = TREE_OPERAND (part, 0))
    if (TREE_CODE (part) == BIT_FIELD_REF
        || TREE_CODE (part) == VIEW_CONVERT_EXPR
        || (TREE_CODE (part) == COMPONENT_REF
            && DECL_BIT_FIELD (TREE_OPERAND (part, 1))))
      return false;
  return (INTEGRAL_TYPE_P (type) || SCALAR_FLOAT_TYPE_P (type)
          || POINTER_TYPE_P (type))
         && size_of_type (type) <= POINTER_SIZE_UNITS
         && get_object_alignment (reference)
                >= size_of_type (type) * BITS_PER_UNIT
         && !reverse_storage_order_for_component_p (reference);
}

/* The operand of STATEMENT that is a reference to the array, or null.  */

static tree *
find_access (const struct array_uses *uses, gimple *statement)
{
  for (unsigned i = 0; gimple_assign_single_p (statement) && i < 2; i++)
    if (refers_to (uses, gimple_op (statement, i)))
      return gimple_op_ptr (statement, i);
  return NULL;
}

static bool
is_ours_or_null (const struct array_uses *uses, tree pointer)
{
  return integer_zerop (pointer) || points_into (uses, pointer);
}

static bool
can_rewrite (const struct array_uses *uses, gimple *statement)
{
  struct transfer transfer;
  unsigned first = is_gimple_assign (statement);
  if (compares_pointers (statement))
    return is_ours_or_null (uses, gimple_op (statement, first))
           && is_ours_or_null (uses, gimple_op (statement, first + 1));
  if (stmt_could_throw_p (cfun, statement))
    return false;
  tree *access = find_access (uses, statement);
  return describe_transfer (statement, &transfer)
         || (access && is_scalar_access (*access)
             && !points_into (uses, gimple_assign_rhs1 (statement)));
}

bool
can_change_space (tree array)
{
  struct array_uses uses;
  find_array_uses (array, &uses);
  for (gimple *definition : uses.definitions)
    if (gphi *phi = dyn_cast<gphi *> (definition))
      for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
        if (!is_ours_or_null (&uses, gimple_phi_arg_def (phi, i)))
          return false;
  for (gimple *statement : uses.statements)
    if (!can_rewrite (&uses, statement))
      return false;
  return true;
}

/* Return VALUE as an operand, with its code before STATEMENT.  */

static tree
compute_before (gimple *statement, tree value)
{
  gimple_stmt_iterator place = gsi_for_stmt (statement);
  if (TREE_CODE (value) == ADDR_EXPR)
    mark_addressable (TREE_OPERAND (value, 0));
  return force_gimple_operand_gsi (&place, unshare_expr (value), true,
                                   NULL_TREE, true, GSI_SAME_STMT);
}

/* The widest word that TRANSFER can be done in.  */

static tree
word_for (struct transfer transfer)
{
  unsigned bits = MIN (get_pointer_alignment (transfer.to), INT_TYPE_SIZE);
  if (transfer.from)
    bits = MIN (bits, get_pointer_alignment (transfer.from));
  while (bits > BITS_PER_UNIT
         && tree_ctz (transfer.size)
                < (unsigned)floor_log2 (bits / BITS_PER_UNIT))
    bits /= 2;
  return build_nonstandard_integer_type (MAX (bits, BITS_PER_UNIT), true);
}

static void
make_loop (gimple *statement, struct transfer transfer)
{
  tree word = word_for (transfer);
  tree to = compute_before (statement, transfer.to);
  tree from = transfer.from ? compute_before (statement, transfer.from) : NULL;
  struct emitter code = emitter_before (statement);
  tree value = NULL_TREE;
  if (!from)
    value = emit_times (
        &code,
        emit_convert (
            &code, word,
            emit_convert (&code, unsigned_char_type_node, transfer.byte)),
        build_int_cstu (word, HOST_WIDE_INT_M1U / UCHAR_MAX));
  struct counted_loop loop
      = emit_loop (&code, emit_convert (&code, sizetype, transfer.size),
                   TYPE_SIZE_UNIT (word));
  if (from)
    value = emit_read (
        &loop.body,
        memory_at (word, emit_offset (&loop.body, from, loop.offset), 0));
  emit_assign (&loop.body,
               memory_at (word, emit_offset (&loop.body, to, loop.offset), 0),
               value);
  remove_statement (statement);
}

static void
make_loops (tree array)
{
  struct array_uses uses;
  find_array_uses (array, &uses);
  struct transfer transfer;
  for (gimple *statement : uses.statements)
    if (describe_transfer (statement, &transfer))
      make_loop (statement, transfer);
  finish_rewriting ();
}

static void
rewrite_access (gimple *statement, tree *access, addr_space_t space)
{
  tree type = build_qualified_type (TYPE_MAIN_VARIANT (TREE_TYPE (*access)),
                                    TYPE_QUAL_VOLATILE
                                        | ENCODE_QUAL_ADDR_SPACE (space));
  tree pointer_type = build_pointer_type_for_mode (
      type, targetm.addr_space.pointer_mode (space), true);
  tree number_type
      = build_nonstandard_integer_type (TYPE_PRECISION (pointer_type), true);
  tree pointer = compute_before (statement, build_fold_addr_expr (*access));
  for (tree step : { sizetype, number_type, pointer_type })
    {
      gassign *conversion
          = gimple_build_assign (make_ssa_name (step), NOP_EXPR, pointer);
      gimple_stmt_iterator place = gsi_for_stmt (statement);
      gsi_insert_before (&place, conversion, GSI_SAME_STMT);
      pointer = gimple_assign_lhs (conversion);
    }
  *access = build2 (MEM_REF, type, pointer, build_int_cst (pointer_type, 0));
  TREE_THIS_VOLATILE (*access) = TREE_SIDE_EFFECTS (*access) = true;
  gimple_assign_set_rhs_code (statement,
                              TREE_CODE (gimple_assign_rhs1 (statement)));
  update_stmt (statement);
}

void
change_space (tree array, addr_space_t space)
{
  make_loops (array);
  struct array_uses uses;
  find_array_uses (array, &uses);
  for (gimple *statement : uses.statements)
    if (tree *access = find_access (&uses, statement))
      rewrite_access (statement, access, space);
}
