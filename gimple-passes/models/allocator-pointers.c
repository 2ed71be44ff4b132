/* Reading what languages/c/allocator-hooks.c has noted on calls.  */

#include "models/models.h"

bool
is_hookable (tree function)
{
  return function && TREE_CODE (function) == FUNCTION_DECL
         && (fndecl_built_in_p (function, BUILT_IN_MALLOC)
             || fndecl_built_in_p (function, BUILT_IN_CALLOC)
             || fndecl_built_in_p (function, BUILT_IN_REALLOC)
             || fndecl_built_in_p (function, BUILT_IN_FREE));
}

const gimple *
load_of_target (const gcall *call)
{
  tree pointer = gimple_call_fn (call);
  return pointer && TREE_CODE (pointer) == SSA_NAME
                 && gimple_assign_load_p (SSA_NAME_DEF_STMT (pointer))
             ? SSA_NAME_DEF_STMT (pointer)
             : NULL;
}

static bool
is_noted (const gcall *call, enum note note)
{
  return !gimple_call_internal_p (call)
         && has_note (gimple_call_fntype (call), note);
}

/* GCC may have found that nothing writes the variable.  */

static bool
calls_a_constant (const gcall *call)
{
  const gimple *load = load_of_target (call);
  tree base = load ? get_base_address (gimple_assign_rhs1 (load)) : NULL_TREE;
  return base && VAR_P (base) && TREE_READONLY (base);
}

static bool
is_table_constant (void)
{
  varpool_node *variable;
  FOR_EACH_VARIABLE (variable)
    if (has_note (variable->decl, NOTE_HOOK_TABLE)
        && !TREE_READONLY (variable->decl))
      return false;
  return true;
}

bool
is_other_than_allocator (const gcall *call)
{
  return is_noted (call, NOTE_NO_ALLOCATOR)
         || (is_noted (call, NOTE_OTHER_TABLE) && calls_a_constant (call)
             && is_table_constant ());
}

bool
depends_on_table (const gcall *call)
{
  return is_noted (call, NOTE_OTHER_TABLE) && !is_other_than_allocator (call);
}

int
only_hook_table (void)
{
  int only = 0;
  varpool_node *variable;
  FOR_EACH_VARIABLE (variable)
    if (int number = note_number (variable->decl, NOTE_HOOK_TABLE))
      {
        if (only && only != number)
          return 0;
        only = number;
      }
  return only;
}
