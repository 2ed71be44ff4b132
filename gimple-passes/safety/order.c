/* Keeping allocator calls in order.

   Such a call may take a lock, run finalizers or a handler for failure, clear
   weak links, set errno and throw.  So to the code around it, it is like a
   call of any unknown function: it may read and write all memory that others
   can reach.  It can trade places only with code that is all in sight, and
   that touches nothing but the block, private locals and constants.  */

#include "safety/safety.h"

struct ownership
{
  bool (*is_own) (tree pointer, const void *data);
  const void *data;
};

static bool
is_shared (gimple *, tree reference, tree, void *data)
{
  const struct ownership *own = (const struct ownership *)data;
  tree base = get_base_address (reference);
  if (TREE_CODE (base) == MEM_REF)
    return TREE_CODE (TREE_OPERAND (base, 0)) != SSA_NAME
           || !own->is_own (TREE_OPERAND (base, 0), own->data);
  if (auto_var_p (base))
    return TREE_ADDRESSABLE (base) || TREE_CODE (base) == RESULT_DECL;
  return !CONSTANT_CLASS_P (base) && !(VAR_P (base) && TREE_READONLY (base));
}

static bool
points_to_shared (struct ownership *own, tree pointer)
{
  if (TREE_CODE (pointer) == ADDR_EXPR)
    return is_shared (NULL, TREE_OPERAND (pointer, 0), NULL_TREE, own);
  return TREE_CODE (pointer) != SSA_NAME || !own->is_own (pointer, own->data);
}

/* Whether CALL touches no memory but what its arguments point to.  */

static bool
touches_only_arguments (const gcall *call)
{
  switch (gimple_call_combined_fn (call))
    {
    case CFN_BUILT_IN_MEMCMP:
    case CFN_BUILT_IN_STRCMP:
    case CFN_BUILT_IN_STRCPY:
    case CFN_BUILT_IN_STRLEN:
      return true;
    default:
      return is_confined_call (call);
    }
}

static bool
is_blind_call (struct ownership *own, const gcall *call)
{
  /* A const function returns the same wherever it is called.  */
  if ((gimple_call_flags (call) & ECF_CONST)
      && !gimple_has_side_effects (call))
    return true;
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    if (POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (call, i)))
        && points_to_shared (own, gimple_call_arg (call, i)))
      return false;
  return touches_only_arguments (call);
}

static bool
is_blind (struct ownership *own, gimple *statement)
{
  if (gimple_clobber_p (statement))
    return true;
  if (gimple_code (statement) == GIMPLE_ASM
      || gimple_has_volatile_ops (statement)
      || stmt_could_throw_p (cfun, statement)
      || walk_references (statement, own, is_shared, is_shared, NULL))
    return false;
  return !is_gimple_call (statement)
         || is_blind_call (own, as_a<gcall *> (statement));
}

bool
is_blind_to_allocators (const struct points *points, const_sbitmap range,
                        bool (*is_own) (tree pointer, const void *data),
                        const void *data)
{
  struct ownership own = { is_own, data };
  FOR_EACH_POINT (point, range)
    if (points->statements[point]
        && !is_blind (&own, points->statements[point]))
      return false;
  return true;
}
