/* Confinement, by the graph: each pointer that is used is an argument or leads
   to a variable of the function's own.  */

#include "escape/query/query.h"
#include "escape/solve/graph.h"

/* By the uid of the declaration.  */
static hash_set<int_hash<unsigned, 0, UINT_MAX>> confined;

bool
is_confined_call (const gcall *call)
{
  tree callee = gimple_call_fndecl (call), definition;
  if (!callee || gimple_call_chain (call))
    return false;
  if (fndecl_built_in_p (callee))
    return gimple_call_builtin_p (call, BUILT_IN_MEMCPY)
           || gimple_call_builtin_p (call, BUILT_IN_MEMMOVE)
           || gimple_call_builtin_p (call, BUILT_IN_MEMSET);
  return binding_of_function (callee, &definition) == BINDING_LOCAL
         && confined.contains (DECL_UID (definition));
}

/* With no SYMBOL, any SSA name counts.  */

static bool
is_near (const struct symbol *symbol, tree operand)
{
  bool is_address = TREE_CODE (operand) == ADDR_EXPR;
  if (is_address || TREE_CODE (operand) != SSA_NAME)
    {
      tree base = get_base_address (is_address ? TREE_OPERAND (operand, 0)
                                               : operand);
      return TREE_CODE (base) == MEM_REF
                 ? TREE_CODE (TREE_OPERAND (base, 0)) == SSA_NAME
                       && is_near (symbol, TREE_OPERAND (base, 0))
                 : auto_var_p (base) || CONSTANT_CLASS_P (base)
                       || (VAR_P (base) && TREE_READONLY (base));
    }
  if (!symbol)
    return true;
  int value = symbol->translation->name_values[SSA_NAME_VERSION (operand)];
  FOR_EACH_IN (target, symbol->graph->values.at[value].targets)
    {
      const struct object *object = &symbol->graph->objects.at[target->object];
      if (object->kind == OBJECT_OUTSIDE
              ? object->id == NO_INDEX || object->id == VALUE_REST
              : object->kind == OBJECT_UNKNOWN)
        return false;
    }
  return true;
}

static bool
is_far (gimple *, tree, tree reference, void *symbol)
{
  return !is_near ((const struct symbol *)symbol, reference);
}

static bool
stays_near (const struct symbol *symbol, gimple *statement)
{
  if (gimple_code (statement) == GIMPLE_ASM
      || (gimple_has_volatile_ops (statement) && !gimple_clobber_p (statement))
      || walk_references (statement, const_cast<struct symbol *> (symbol),
                          is_far, is_far, NULL))
    return false;
  const gcall *call = dyn_cast<gcall *> (statement);
  if (!call
      || ((gimple_call_flags (call) & ECF_CONST)
          && !gimple_has_side_effects (call)))
    return true;
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    if (POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (call, i)))
        && !is_near (symbol, gimple_call_arg (call, i)))
      return false;
  return is_confined_call (call);
}

bool
may_be_confined (void)
{
  FOR_EACH_STATEMENT (i, cfun)
    if (!stays_near (NULL, gsi_stmt (i)))
      return false;
  return true;
}

/* A pointer that is cast from an integer parameter is not seen in a call.  */

void
note_confinement (const struct symbol *symbol)
{
  if (symbol->graph->gave_up || cfun->static_chain_decl)
    return;
  for (tree each = DECL_ARGUMENTS (symbol->decl); each;
       each = DECL_CHAIN (each))
    if (tree name = is_gimple_reg (each) && !POINTER_TYPE_P (TREE_TYPE (each))
                        ? ssa_default_def (cfun, each)
                        : NULL_TREE)
      if (symbol->translation->name_values[SSA_NAME_VERSION (name)]
          != VALUE_UNKNOWN)
        return;
  FOR_EACH_STATEMENT (i, cfun)
    if (!stays_near (symbol, gsi_stmt (i)))
      return;
  confined.add (DECL_UID (symbol->decl));
}
