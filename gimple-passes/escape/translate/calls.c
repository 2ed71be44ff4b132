/* Translating calls: those that stay unresolved, and GCC's own.  */

#include "escape/translate/translator.h"

#include "runtime/attributes.h"
#include "ir/tail-calls.h"

#include "internal-fn.h"

/* The input for ARGUMENT.  An aggregate is passed as the address of a copy, so
   that a callee that keeps everything does not keep what it was part of.  */

static int
input_for (struct translator *self, tree argument, unsigned position)
{
  if (!is_aggregate (argument))
    return pointers_in (self, argument);
  struct place from = place_of (self, argument);
  tree type = TREE_TYPE (argument);
  if (position >= MAX_PARAMETERS || !pointer_fields (type))
    {
      leak (self, from, 0, size_of_type (type));
      return VALUE_UNKNOWN;
    }
  int copy = new_variable (self);
  copy_aggregate (self, place_at (copy), from, type);
  return copy;
}

static bool
returns_in_memory (const gcall *call)
{
  tree type = gimple_call_return_type (call);
  return !VOID_TYPE_P (type) && !is_gimple_reg_type (type);
}

/* Where CALL's aggregate result goes.  Only a callee that builds it in place
   sees the address of the destination.  */

static int
result_slot (struct translator *self, gcall *call)
{
  tree lhs = gimple_call_lhs (call);
  if (lhs && TREE_CODE (lhs) != SSA_NAME
      && (gimple_call_return_slot_opt_p (call)
          || TREE_ADDRESSABLE (TREE_TYPE (lhs))))
    return address_of (self, place_of (self, lhs));
  if (!returns_in_memory (call))
    return VALUE_NULL;
  int slot = new_variable (self);
  if (lhs && is_aggregate (lhs))
    copy_aggregate (self, place_of (self, lhs), place_at (slot),
                    TREE_TYPE (lhs));
  else if (lhs)
    assign (self, lhs, load (self, place_at (slot), 0, -1));
  return slot;
}

static tree
called_pointer (const gcall *call)
{
  tree target = gimple_call_fn (call);
  return TREE_CODE (target) == OBJ_TYPE_REF ? OBJ_TYPE_REF_EXPR (target)
                                            : target;
}

static bool
involves_addresses (struct translator *self, const vec<int> &inputs, tree lhs)
{
  for (int input : inputs)
    if (input > VALUE_NULL)
      return true;
  return lhs && (TREE_CODE (lhs) != SSA_NAME || is_tracked (self, lhs));
}

static void
note_tail_call (struct translator *self, gcall *call, int statement)
{
  tree callee = gimple_call_fndecl (call);
  if (may_be_tail_call (call) && !(callee && fndecl_built_in_p (callee)))
    self->symbol->tail_calls.safe_push (
        { callee ? program_symbol (self->program, callee) : NO_INDEX,
          statement });
}

static bool
is_said_not_to_escape (const gcall *call, unsigned position)
{
  tree callee = gimple_call_fndecl (call);
  return callee && position < MAX_MODEL_PARAMETERS
         && (unescaping_parameters (callee) >> position & 1);
}

/* The callee may do anything with the bytes that ARGUMENT points to, but keeps
   no pointer to them.  Return what it gets instead of INPUT.  */

static int
lend (struct translator *self, tree argument, int input)
{
  int pointers
      = is_aggregate (argument) ? pointers_in (self, argument) : input;
  leak (self, place_at (pointers), 0, -1);
  store (self, place_at (pointers), 0, -1, VALUE_UNKNOWN);
  note_write (self, pointers);
  note_identity (self, pointers);
  observe (self, pointers);
  return VALUE_UNKNOWN;
}

static void
translate_unresolved_call (struct translator *self, gcall *call)
{
  struct fact fact = call_fact (self, VALUE_NULL, gimple_call_fndecl (call));
  note_tail_call (self, call, fact.id);
  if (tree chain = gimple_call_chain (call))
    facts_escape (self->facts, value_of (self, chain),
                  path_here (self, REASON_NOT_UNDERSTOOD));

  auto_vec<int, 8> inputs;
  inputs.safe_push (result_slot (self, call));
  inputs.safe_push (VALUE_NULL);
  fact.marks = returns_in_memory (call) ? SHAPE_AGGREGATE_RESULT : 0;
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    {
      int input = input_for (self, gimple_call_arg (call, i), i);
      inputs.safe_push (is_said_not_to_escape (call, i)
                            ? lend (self, gimple_call_arg (call, i), input)
                            : input);
      if (i < MAX_PARAMETERS && is_aggregate (gimple_call_arg (call, i)))
        fact.marks |= 1U << i;
    }
  tree lhs = gimple_call_lhs (call);
  if (!involves_addresses (self, inputs, lhs) && gimple_call_fndecl (call))
    {
      /* It is still worth knowing whether a pure callee is confined.  */
      if (gimple_call_flags (call) & ECF_PURE)
        program_symbol (self->program, gimple_call_fndecl (call));
      return;
    }
  fact.other = value_of (self, called_pointer (call));
  fact.input_count = inputs.length ();
  facts_call (self->facts, fact, inputs.address ());
  if (lhs && !returns_in_memory (call))
    assign (self, lhs, fact.value);
}

/* A const function can hand its arguments on only through its result.  */

static void
translate_const_call (struct translator *self, gcall *call)
{
  tree lhs = gimple_call_lhs (call);
  if (!lhs)
    return;
  assign (self, lhs, VALUE_UNKNOWN);
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    {
      int pointers = pointers_in (self, gimple_call_arg (call, i));
      note_identity (self, pointers);
      observe (self, pointers);
      assign (self, lhs,
              facts_displace (self->facts, pointers, ANY_DISPLACEMENT));
    }
}

/* A va_list points to a variable that holds all the remaining arguments.  */

static void
translate_va_arg (struct translator *self, gcall *call)
{
  int list = value_of (self, gimple_call_arg (call, 0));
  note_write (self, list);
  int rest = load (self, place_at (list), 0, -1);
  int argument = load (self, place_at (rest), 0, -1);
  if (tree lhs = gimple_call_lhs (call))
    {
      assign (self, lhs, argument);
      if (is_aggregate (lhs))
        assign (self, lhs, VALUE_UNKNOWN);
    }
}

static void
translate_va_start (struct translator *self, gcall *call)
{
  int rest = new_variable (self);
  store (self, place_at (rest), 0, -1, VALUE_REST);
  int list = value_of (self, gimple_call_arg (call, 0));
  store (self, place_at (list), 0, -1, rest);
  note_write (self, list);
}

/* Storage that is larger than its object still gives an upper bound on the
   size, but not a lower one.  */

static void
translate_object_size (struct translator *self, gcall *call)
{
  tree type = gimple_call_arg (call, 1);
  if (!integer_zerop (type) && !integer_onep (type))
    translate_opaque_call (self, call, REASON_NOT_UNDERSTOOD);
  else if (tree lhs = gimple_call_lhs (call))
    assign (self, lhs, VALUE_UNKNOWN);
}

/* Translate CALL and return true, if it is one of GCC's own that is known.  */

static bool
translate_built_in (struct translator *self, gcall *call)
{
  tree lhs = gimple_call_lhs (call);
  switch (gimple_call_combined_fn (call))
    {
    case CFN_VA_ARG:
      translate_va_arg (self, call);
      return true;
    case CFN_BUILT_IN_VA_START:
      translate_va_start (self, call);
      return true;
    case CFN_BUILT_IN_ALLOCA:
    case CFN_BUILT_IN_ALLOCA_WITH_ALIGN:
    case CFN_BUILT_IN_ALLOCA_WITH_ALIGN_AND_MAX:
      if (lhs)
        assign (self, lhs, new_variable (self));
      return true;
    case CFN_BUILT_IN_ASSUME_ALIGNED:
      if (lhs)
        assign (self, lhs, value_of (self, gimple_call_arg (call, 0)));
      return true;
    CASE_CFN_OBJECT_SIZE:
      translate_object_size (self, call);
      return true;
    case CFN_BUILT_IN_VA_END:
    case CFN_BUILT_IN_PREFETCH:
    case CFN_BUILT_IN_CONSTANT_P:
    case CFN_UBSAN_NULL:
    case CFN_UBSAN_PTR:
    case CFN_UBSAN_OBJECT_SIZE:
      if (lhs)
        assign (self, lhs, VALUE_UNKNOWN);
      return true;
    default:
      return false;
    }
}

void
translate_call (struct translator *self, gcall *call)
{
  if (const struct model *model = model_of_call (call))
    translate_modelled_call (self, call, model);
  else if (translate_built_in (self, call))
    return;
  else if (gimple_call_combined_fn (call) != CFN_LAST
           && (gimple_call_flags (call) & ECF_CONST))
    translate_const_call (self, call);
  else if (gimple_call_internal_p (call))
    translate_opaque_call (self, call, REASON_NOT_UNDERSTOOD);
  else
    translate_unresolved_call (self, call);
}
