/* Tail calls whose result is taken apart and put together again.

       struct pair r = odd (n - 1);
       return (struct pair){ r.a, r.b };      =>     return odd (n - 1);

   The statements from a call to the return are run on symbols: each name and
   local holds some ranges of the result's bits.  If they do nothing else that
   lasts, and every field that is returned has the bits that the call left at
   that place, they can be skipped.  The two types may differ, if the target
   returns both in the same way, or an int in the low half of a long.  */

#include "locals/locals.h"

#include "rtl.h"
#include "memmodel.h"
#include "explow.h"

#define MAX_STATEMENTS 64

/* The SIZE bits at OFFSET in HOLDER, a name or a variable.  */
struct bits
{
  tree holder;
  HOST_WIDE_INT offset, size;
};

/* PLACE has the bits of the result from ORIGIN on.  */
struct segment
{
  struct bits place;
  HOST_WIDE_INT origin;
};

struct trace
{
  auto_vec<struct segment> segments;
  bool is_hidden; /* Whether GCC would not see through it.  */
};

static struct bits
bits_of (tree operand)
{
  struct bits bits = {};
  bool reverse;
  if (TREE_CODE (operand) == SSA_NAME || DECL_P (operand)
      || REFERENCE_CLASS_P (operand))
    bits.holder = get_ref_base_and_extent_hwi (operand, &bits.offset,
                                               &bits.size, &reverse);
  if (bits.holder
      && (reverse
          || !(TREE_CODE (bits.holder) == SSA_NAME
               || auto_var_p (bits.holder))))
    bits.holder = NULL_TREE;
  return bits;
}

/* Add to INTO the part of SEGMENT that lies in FROM, as it is once moved to
   TO.  */

static void
move_segment (struct segment segment, struct bits from, struct bits to,
              vec<struct segment> *into)
{
  HOST_WIDE_INT first = MAX (segment.place.offset, from.offset);
  HOST_WIDE_INT end = MIN (segment.place.offset + segment.place.size,
                           from.offset + from.size);
  if (segment.place.holder == from.holder && first < end)
    into->safe_push (
        { { to.holder, to.offset + first - from.offset, end - first },
          segment.origin + first - segment.place.offset });
}

/* TO = FROM.  FROM has no holder if nothing is known of it.  */

static void
move_bits (struct trace *trace, struct bits to, struct bits from)
{
  auto_vec<struct segment> after;
  const struct bits below = { to.holder, 0, to.offset },
                    above = { to.holder, to.offset + to.size, INT_MAX };
  for (struct segment segment : trace->segments)
    {
      if (segment.place.holder != to.holder)
        after.safe_push (segment);
      move_segment (segment, below, below, &after);
      move_segment (segment, above, above, &after);
      if (from.size == to.size)
        move_segment (segment, from, to, &after);
    }
  trace->segments.truncate (0);
  trace->segments.safe_splice (after);
}

static bool
is_no_op_cast (const gimple *statement)
{
  return CONVERT_EXPR_CODE_P (gimple_assign_rhs_code (statement))
         && tree_nop_conversion_p (TREE_TYPE (gimple_assign_lhs (statement)),
                                   TREE_TYPE (gimple_assign_rhs1 (statement)));
}

/* Whether the integer type NARROW is the first half of WIDE.  */

static bool
is_low_half (tree narrow, tree wide)
{
  return !BYTES_BIG_ENDIAN && TREE_CODE (narrow) == INTEGER_TYPE
         && TREE_CODE (wide) == INTEGER_TYPE
         && TYPE_PRECISION (wide) == BITS_PER_WORD
         && 2 * TYPE_PRECISION (narrow) == BITS_PER_WORD
         && TYPE_PRECISION (narrow) == TYPE_PRECISION (integer_type_node);
}

/* The operands from which STATEMENT builds a complex number or a vector.  */

static void
find_elements (const gimple *statement, vec<tree> *elements)
{
  tree rhs = gimple_assign_rhs1 (statement), element;
  unsigned i;
  if (gimple_assign_rhs_code (statement) == COMPLEX_EXPR)
    for (i = 1; i < gimple_num_ops (statement); i++)
      elements->safe_push (gimple_op (statement, i));
  else if (gimple_assign_rhs_code (statement) == CONSTRUCTOR)
    FOR_EACH_CONSTRUCTOR_VALUE (CONSTRUCTOR_ELTS (rhs), i, element)
      elements->safe_push (element);
}

/* Run STATEMENT, and return whether it could be skipped.  */

static bool
run (struct trace *trace, gimple *statement)
{
  if (!is_gimple_assign (statement))
    return gimple_code (statement) == GIMPLE_LABEL
           || gimple_code (statement) == GIMPLE_NOP;
  if (gimple_clobber_p (statement))
    return true;
  tree lhs = gimple_assign_lhs (statement),
       rhs = gimple_assign_rhs1 (statement);
  struct bits to = bits_of (lhs);
  if (!to.holder || gimple_has_volatile_ops (statement)
      || stmt_could_throw_p (cfun, statement))
    return false;
  bool moves = gimple_assign_single_p (statement) || is_no_op_cast (statement);
  struct bits from = moves ? bits_of (rhs) : (struct bits){};
  if (gimple_assign_cast_p (statement)
      && is_low_half (TREE_TYPE (lhs), TREE_TYPE (rhs)))
    from = { bits_of (rhs).holder, 0, to.size };
  move_bits (trace, to, from);
  auto_vec<tree, 4> elements;
  find_elements (statement, &elements);
  for (tree element : elements)
    {
      to.size = size_of_type (TREE_TYPE (element)) * BITS_PER_UNIT;
      move_bits (trace, to, bits_of (element));
      to.offset += to.size;
    }
  trace->is_hidden |= !moves || REFERENCE_CLASS_P (lhs)
                      || REFERENCE_CLASS_P (rhs)
                      || TREE_CODE (lhs) == RESULT_DECL;
  return true;
}

/* Run all from CALL to the return, and return that; or null.  The path cannot
   come back to a block, so no PHI on it feeds another of the same block.  */

static greturn *
run_to_return (struct trace *trace, gcall *call)
{
  gimple_stmt_iterator next = gsi_for_stmt (call);
  gsi_next_nondebug (&next);
  for (int fuel = MAX_STATEMENTS; fuel > 0; fuel--)
    if (gsi_end_p (next))
      {
        if (!single_succ_p (gsi_bb (next))
            || (single_succ_edge (gsi_bb (next))->flags & EDGE_COMPLEX))
          return NULL;
        edge out = single_succ_edge (gsi_bb (next));
        for (gphi_iterator i = gsi_start_nonvirtual_phis (out->dest);
             !gsi_end_p (i); gsi_next_nonvirtual_phi (&i))
          move_bits (trace, bits_of (gimple_phi_result (i.phi ())),
                     bits_of (PHI_ARG_DEF_FROM_EDGE (i.phi (), out)));
        next = gsi_start_nondebug_bb (out->dest);
      }
    else if (gimple_code (gsi_stmt (next)) == GIMPLE_RETURN)
      return as_a<greturn *> (gsi_stmt (next));
    else if (run (trace, gsi_stmt (next)))
      gsi_next_nondebug (&next);
    else
      return NULL;
  return NULL;
}

/* Whether all of PLACE has the bits that the result has at the same
   offsets.  */

static bool
is_unchanged (const struct trace *trace, struct bits place)
{
  auto_vec<struct segment> found;
  for (struct segment segment : trace->segments)
    if (segment.origin == segment.place.offset)
      move_segment (segment, place, place, &found);
  for (struct segment segment : found)
    place.size -= segment.place.size;
  return place.size == 0;
}

/* Likewise for a TYPE at PLACE, padding aside.    */

static bool
fields_are_unchanged (const struct trace *trace, tree type, struct bits place)
{
  if (is_unchanged (trace, place))
    return true;
  if (TREE_CODE (type) != RECORD_TYPE || language_has (RULE_DEFINED_PADDING))
    return false;
  for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL && !DECL_PADDING_P (field)
        && (!tree_fits_shwi_p (DECL_SIZE (field))
            || !fields_are_unchanged (
                trace, TREE_TYPE (field),
                { place.holder, place.offset + int_bit_position (field),
                  tree_to_shwi (DECL_SIZE (field)) })))
      return false;
  return true;
}

/* Whether the target returns TYPE in the register that it does THEIRS in, and
   lets the rest of that be anything.  */

static bool
leaves_high_half (tree type, tree theirs, tree fntype)
{
  int is_unsigned = TYPE_UNSIGNED (type);
  rtx narrow = hard_function_value (type, NULL_TREE, fntype, false),
      wide = hard_function_value (theirs, NULL_TREE, fntype, false);
  return promote_function_mode (type, TYPE_MODE (type), &is_unsigned, fntype,
                                1)
             == TYPE_MODE (type)
         && TRULY_NOOP_TRUNCATION_MODES_P (TYPE_MODE (type),
                                           TYPE_MODE (theirs))
         && REG_P (narrow) && REG_P (wide) && REGNO (narrow) == REGNO (wide);
}

/* Whether what CALL returns can be taken for the current function's TYPE.  */

static bool
is_returned_alike (gcall *call, tree type)
{
  tree theirs = gimple_call_return_type (call),
       fntype = gimple_call_fntype (call);
  if (types_compatible_p (type, theirs))
    return true;
  bool is_half = is_low_half (type, theirs);
  if ((!is_half
       && (size_of_type (type) != size_of_type (theirs)
           || size_of_type (type) % WORD_BYTES))
      || TREE_ADDRESSABLE (theirs) || TYPE_ATTRIBUTES (fntype)
      || TYPE_ATTRIBUTES (TREE_TYPE (current_function_decl))
      || gimple_call_builtin_p (call) || POINTER_SIZE < BITS_PER_WORD
      || (gimple_call_fndecl (call)
          && WORD_BYTES < (HOST_WIDE_INT)sizeof (uint64_t)))
    return false;
  if (is_half)
    return leaves_high_half (type, theirs, fntype);
  bool in_memory = aggregate_value_p (type, current_function_decl);
  if (in_memory || aggregate_value_p (theirs, fntype))
    return in_memory && aggregate_value_p (theirs, fntype)
           && TYPE_ALIGN (type) >= TYPE_ALIGN (theirs);
  return rtx_equal_p (hard_function_value (type, NULL_TREE, fntype, false),
                      hard_function_value (theirs, NULL_TREE, fntype, false));
}

/* Whether CALL can be left to write the current function's own result slot. */

static bool
may_write_slot (gcall *call)
{
  tree slot = DECL_RESULT (current_function_decl);
  return can_write_result_before (call)
         && !ref_maybe_used_by_stmt_p (call, slot, false)
         && !call_may_clobber_ref_p (call, slot, false);
}

static void
return_at_once (gcall *call, tree type, bool in_memory)
{
  tree old = gimple_call_lhs (call), fntype = gimple_call_fntype (call);
  tree result = in_memory ? DECL_RESULT (current_function_decl)
                : is_gimple_reg_type (type) ? make_ssa_name (type)
                                            : create_tmp_var (type);
  struct emitter skipped = emitter_after (call);
  if (!types_compatible_p (type, TREE_TYPE (fntype)))
    gimple_call_set_fntype (
        call, build_function_type (type, TYPE_ARG_TYPES (fntype)));
  gimple_call_set_lhs (call, result);
  gimple_call_set_return_slot_opt (call, in_memory);
  update_stmt (call);
  if (TREE_CODE (old) == SSA_NAME)
    emit_assign (&skipped, old, build_zero_cst (TREE_TYPE (old)));
  struct emitter rest = { gimple_bb (call), gimple_location (call) };
  remove_edge (single_succ_edge (rest.block));
  make_single_succ_edge (rest.block, EXIT_BLOCK_PTR_FOR_FN (cfun), 0);
  emit (&rest, gimple_build_return (result));
}

static bool
pass_result_on (gcall *call)
{
  tree type
      = TYPE_MAIN_VARIANT (TREE_TYPE (DECL_RESULT (current_function_decl)));
  struct bits whole = bits_of (gimple_call_lhs (call));
  if (!whole.holder || TREE_CODE (whole.holder) == RESULT_DECL
      || stmt_ends_bb_p (call))
    return false;
  struct trace trace = {};
  trace.segments.safe_push ({ whole, 0 });
  const greturn *exit = run_to_return (&trace, call);
  if (!exit || !trace.is_hidden || !gimple_return_retval (exit))
    return false;
  struct bits returned = bits_of (gimple_return_retval (exit));
  bool in_memory = aggregate_value_p (type, current_function_decl);
  if (!returned.holder || returned.size > whole.size
      || !fields_are_unchanged (&trace, type, returned)
      || !is_returned_alike (call, type)
      || (in_memory && TREE_CODE (returned.holder) != RESULT_DECL))
    return false;
  struct subject subject = call_subject (call);
  struct verdict verdict = both (
      refused_if (in_memory && !may_write_slot (call), REASON_UNFINISHED),
      refused_if (needs_roots (call), REASON_ROOT));
  if (!is_allowed (&subject, TRANSFORM_TAIL, "is no tail call", verdict))
    return false;
  return_at_once (call, type, in_memory);
  remark_done (&subject, TRANSFORM_TAIL, "has its result returned as it is");
  return true;
}

void
pass_results_on (void)
{
  tree result = DECL_RESULT (current_function_decl);
  if (!flag_optimize_sibling_calls || DECL_BY_REFERENCE (result)
      || TREE_ADDRESSABLE (TREE_TYPE (result))
      || size_of_type (TREE_TYPE (result)) <= 0)
    return;
  auto_vec<gcall *> calls;
  FOR_EACH_CALL (call, cfun)
    if (gimple_call_lhs (call) && !gimple_call_internal_p (call)
        && !gimple_call_must_tail_p (call))
      calls.safe_push (call);
  bool changed = false;
  for (gcall *call : calls)
    changed |= pass_result_on (call);
  if (changed)
    finish_rewriting ();
}
