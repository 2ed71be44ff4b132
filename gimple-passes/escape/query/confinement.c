/* Which memory a statement, or a whole function, may touch.  A function is
   *confined* if each pointer that it uses is an argument or leads to a
   variable of its own.  */

#include "escape/query/query.h"
#include "escape/solve/graph.h"

bool
is_confined_call (const gcall *call)
{
  switch (gimple_call_combined_fn (call))
    {
    case CFN_BUILT_IN_MEMCPY:
    case CFN_BUILT_IN_MEMMOVE:
    case CFN_BUILT_IN_MEMSET:
    case CFN_BUILT_IN_MEMCMP:
    case CFN_BUILT_IN_STRCMP:
    case CFN_BUILT_IN_STRCPY:
    case CFN_BUILT_IN_STRLEN:
      return true;
    default:
      tree callee = gimple_call_fndecl (call), definition;
      return callee && !gimple_call_chain (call) && !fndecl_built_in_p (callee)
             && binding_of_function (callee, &definition) == BINDING_LOCAL
             && has_note (definition, NOTE_CONFINED);
    }
}

/* Whether the memory REFERENCE is neither constant nor private by TEST.  */

static bool
is_other_memory (gimple *, tree reference, tree, void *data)
{
  const struct privacy *test = (const struct privacy *)data;
  tree base = get_base_address (reference);
  if (TREE_CODE (base) == MEM_REF
      && TREE_CODE (TREE_OPERAND (base, 0)) == SSA_NAME)
    return !test->is_private (TREE_OPERAND (base, 0), test->data);
  return auto_var_p (base) ? !test->is_private (base, test->data)
                           : !CONSTANT_CLASS_P (base)
                                 && !(VAR_P (base) && TREE_READONLY (base));
}

static bool
points_to_other_memory (tree pointer, struct privacy *test)
{
  if (TREE_CODE (pointer) == ADDR_EXPR)
    return is_other_memory (NULL, TREE_OPERAND (pointer, 0), NULL_TREE, test);
  return TREE_CODE (pointer) == SSA_NAME
             ? !test->is_private (pointer, test->data)
             : !integer_zerop (pointer);
}

bool
touches_only_private_memory (gimple *statement, struct privacy test)
{
  if (is_a<gasm *> (statement)
      || (gimple_has_volatile_ops (statement) && !gimple_clobber_p (statement))
      || walk_references (statement, &test, is_other_memory, is_other_memory,
                          NULL))
    return false;
  const gcall *call = dyn_cast<gcall *> (statement);
  if (!call
      || ((gimple_call_flags (call) & ECF_CONST)
          && !gimple_has_side_effects (call)))
    return true;
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    if (POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (call, i)))
        && points_to_other_memory (gimple_call_arg (call, i), &test))
      return false;
  return is_confined_call (call);
}

/* Whether BASE is a variable, or points only to variables and to what the
   arguments point at.  With no symbol for DATA, any pointer may.  */

static bool
is_near (tree base, const void *data)
{
  const struct symbol *symbol = (const struct symbol *)data;
  if (symbol && TREE_CODE (base) == SSA_NAME)
    FOR_EACH_IN (
        target,
        symbol->graph->values.at[value_of_pointer (symbol, base)].targets)
      {
        const struct object *object
            = &symbol->graph->objects.at[target->object];
        if (object->kind == OBJECT_OUTSIDE
                ? object->id == NO_INDEX || object->id == VALUE_REST
                : object->kind == OBJECT_UNKNOWN)
          return false;
      }
  return true;
}

bool
may_be_confined (const struct symbol *symbol)
{
  FOR_EACH_STATEMENT (i, cfun)
    if (!touches_only_private_memory (gsi_stmt (i), { is_near, symbol }))
      return false;
  return true;
}

/* A pointer that is cast from an integer parameter is not seen in a call.  */

bool
is_confined (const struct symbol *symbol)
{
  if (symbol->graph->gave_up || cfun->static_chain_decl)
    return false;
  for (tree each = DECL_ARGUMENTS (symbol->decl); each;
       each = DECL_CHAIN (each))
    if (is_gimple_reg (each) && !POINTER_TYPE_P (TREE_TYPE (each))
        && value_of_pointer (symbol, ssa_default_def (cfun, each))
               != VALUE_UNKNOWN)
      return false;
  return may_be_confined (symbol);
}
