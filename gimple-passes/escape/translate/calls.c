/* Translating the calls that stay unresolved.  */

#include "escape/translate/translator.h"

#include "ipa-utils.h"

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

/* Add to TARGETS all methods that the virtual CALL may reach, if GCC knows
   them.  Another module's table could hold another copy of a public one.  */

static void
find_private_methods (gcall *call, vec<tree> *targets)
{
  bool is_complete = false;
  if (!flag_devirtualize || !virtual_method_call_p (gimple_call_fn (call)))
    return;
  vec<cgraph_node *> methods = possible_polymorphic_call_targets (
      gimple_call_fn (call), call, &is_complete);
  for (cgraph_node *method : methods)
    is_complete &= !TREE_PUBLIC (method->decl);
  for (cgraph_node *method : methods)
    if (is_complete)
      targets->safe_push (method->decl);
}

/* The value that stands for the functions that CALL may reach.  */

static int
targets_of (struct translator *self, gcall *call)
{
  auto_vec<tree> targets;
  struct known_targets *known = self->program->known;
  if (const vec<tree> *listed = known ? known->of_call.get (call) : NULL)
    targets.safe_splice (*listed);
  else if (!is_about_locals (self))
    find_private_methods (call, &targets);
  if (targets.is_empty ())
    return value_of (self, called_pointer (call));
  int value = facts_new_value (self->facts);
  for (tree target : targets)
    facts_copy (self->facts, value,
                value_of (self, build_fold_addr_expr (target)),
                NO_DISPLACEMENT);
  return value;
}

static bool
involves_addresses (struct translator *self, const vec<int> &inputs, tree lhs)
{
  for (int input : inputs)
    if (input > VALUE_NULL)
      return true;
  return lhs && (TREE_CODE (lhs) != SSA_NAME || is_tracked (self, lhs));
}

static bool
is_said_not_to_escape (const gcall *call, unsigned position)
{
  tree callee = gimple_call_fndecl (call);
  return callee && position < MAX_MODEL_PARAMETERS
         && (unescaping_parameters (callee) >> position & 1);
}

/* The callee may do anything with the bytes that the argument of CALL at
   POSITION points to, but keeps no pointer to them.  Return what it gets
   instead of INPUT.  */

static int
lend (struct translator *self, gcall *call, unsigned position, int input)
{
  tree argument = gimple_call_arg (call, position);
  int pointers
      = is_aggregate (argument) ? pointers_in (self, argument) : input;
  leak (self, place_at (pointers), 0, -1);
  store (self, place_at (pointers), 0, -1, VALUE_UNKNOWN,
         marks_of_writes (call, position));
  note_write (self, pointers);
  note_identity (self, pointers);
  observe (self, pointers);
  return VALUE_UNKNOWN;
}

/* Whether CALL is of an inline function, no copy of which keeps the pointer at
   POSITION.  The linker may pick any, so this goes only by what GCC itself
   takes to hold for all of them.  */

static bool
is_kept_by_no_copy (const gcall *call, unsigned position)
{
  tree callee = gimple_call_fndecl (call), definition;
  return callee && DECL_COMDAT (callee) && !gimple_call_builtin_p (call)
         && POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (call, position)))
         && binding_of_function (callee, &definition) == BINDING_REPLACEABLE
         && gcc_takes_argument_to_stay (call, position);
}

static bool
is_query (const struct translator *self, const gcall *call)
{
  return !is_about_locals (self) && !gimple_call_fndecl (call)
         && has_note (gimple_call_fntype (call), NOTE_QUERY);
}

/* What CALL gets instead of INPUT for its argument at POSITION, given what is
   known of its callee.  */

static int
narrowed_input (struct translator *self, gcall *call, unsigned position,
                int input)
{
  if (is_said_not_to_escape (call, position))
    return lend (self, call, position, input);
  if (is_about_locals (self))
    return is_kept_by_no_copy (call, position)
               ? lend (self, call, position, input)
               : input;
  if (depends_on_table (call))
    {
      facts_mark (self->facts, input, MARK_HOOKED, NO_PATH);
      return lend (self, call, position, input);
    }
  if (!is_query (self, call))
    return input;
  if (position + 1 == gimple_call_num_args (call))
    store (self, place_at (input), 0, WORD_BYTES, VALUE_UNKNOWN);
  return VALUE_UNKNOWN;
}

static void
translate_unresolved_call (struct translator *self, gcall *call)
{
  struct fact fact = call_fact (self, VALUE_NULL, gimple_call_fndecl (call));
  if (tree chain = gimple_call_chain (call))
    facts_escape (self->facts, value_of (self, chain),
                  path_here (self, REASON_NOT_UNDERSTOOD));

  auto_vec<int, 8> inputs;
  inputs.safe_push (result_slot (self, call));
  inputs.safe_push (VALUE_NULL);
  fact.marks = returns_in_memory (call) ? SHAPE_AGGREGATE_RESULT : 0;
  if (is_other_than_allocator (call))
    fact.marks |= SHAPE_NO_ALLOCATOR;
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    {
      int input = input_for (self, gimple_call_arg (call, i), i);
      inputs.safe_push (narrowed_input (self, call, i, input));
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
  fact.other = is_query (self, call) ? VALUE_UNKNOWN : targets_of (self, call);
  fact.input_count = inputs.length ();
  facts_call (self->facts, fact, inputs.address ());
  if (lhs && !returns_in_memory (call))
    assign (self, lhs, fact.value);
}

void
translate_call (struct translator *self, gcall *call)
{
  if (const struct model *model = model_of_call (call))
    translate_modelled_call (self, call, model);
  else if (!translate_built_in (self, call))
    translate_unresolved_call (self, call);
}
