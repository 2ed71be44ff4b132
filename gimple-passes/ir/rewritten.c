/* A rewrite lets GCC do to a function what it could not before, such as move
   its loads past its stores to a result slot.  So the passes that guard
   against that must know which functions are rewritten.

   That includes those into which one is inlined.  It also includes the callers
   of a function that no longer calls anything unseen, since GCC then knows
   what survives the call.  */

#include "ir/ir.h"

/* Whether a call through a pointer may yet turn out to be of a function with
   NOTE_TRANSPARENT.  */
static bool is_transparent_address_taken;

bool
is_rewritten (void)
{
  return has_note (current_function_decl, NOTE_REWRITTEN);
}

void
note_rewrite (void)
{
  set_note (current_function_decl, NOTE_REWRITTEN);
}

void
note_removed_calls (void)
{
  note_rewrite ();
  set_note (current_function_decl, NOTE_REMOVED_CALLS);
}

static void
inherit_from_inlined (tree scope)
{
  tree origin = BLOCK_ABSTRACT_ORIGIN (scope);
  if (origin && TREE_CODE (origin) == FUNCTION_DECL)
    {
      if (has_note (origin, NOTE_REMOVED_CALLS))
        note_removed_calls ();
      else if (has_note (origin, NOTE_REWRITTEN))
        note_rewrite ();
    }
  for (tree inner = BLOCK_SUBBLOCKS (scope); inner;
       inner = BLOCK_CHAIN (inner))
    inherit_from_inlined (inner);
}

/* The function that STATEMENT calls by name, or null.  */

static cgraph_node *
called_node (const gimple *statement)
{
  tree callee = callee_of (statement);
  cgraph_node *node = callee ? cgraph_node::get (callee) : NULL;
  return node ? node->ultimate_alias_target () : NULL;
}

static bool
may_call_transparent (const gimple *statement)
{
  if (cgraph_node *callee = called_node (statement))
    return has_note (callee->decl, NOTE_TRANSPARENT)
           || (!callee->definition
               && has_note (callee->decl, NOTE_REMOVED_CALLS));
  return is_transparent_address_taken && is_gimple_call (statement)
         && !gimple_call_internal_p (statement)
         && !gimple_call_fndecl (statement);
}

void
inherit_rewrites (void)
{
  tree scope = DECL_INITIAL (current_function_decl);
  if (scope && TREE_CODE (scope) == BLOCK)
    inherit_from_inlined (scope);
  FOR_EACH_STATEMENT (i, cfun)
    if (may_call_transparent (gsi_stmt (i)))
      note_removed_calls ();
}

void
note_effect_on_callers (void)
{
  if (!has_note (current_function_decl, NOTE_REMOVED_CALLS))
    return;
  FOR_EACH_STATEMENT (i, cfun)
    if (cgraph_node *callee = called_node (gsi_stmt (i)))
      if (!callee->definition
          && !(gimple_call_flags (gsi_stmt (i))
               & (ECF_CONST | ECF_PURE | ECF_LEAF | ECF_NORETURN)))
        return;
  set_note (current_function_decl, NOTE_TRANSPARENT);
  is_transparent_address_taken
      |= cgraph_node::get (current_function_decl)->address_taken;
}
