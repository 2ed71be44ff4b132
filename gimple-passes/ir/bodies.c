/* The functions of the unit, once inlining is decided.  */

#include "ir/ir.h"

#include "context.h"
#include "ipa-utils.h"

bool
has_body (cgraph_node *node)
{
  return node->has_gimple_body_p () && !node->inlined_to
         && !node->in_other_partition && !DECL_EXTERNAL (node->decl);
}

void
materialize (cgraph_node *node)
{
  /* The inliner would close this pass's -fopt-info stream along with its
     own.  */
  g->get_dumps ()->dump_finish (current_pass->static_pass_number);
  node->get_body ();
  g->get_dumps ()->dump_start (current_pass->static_pass_number, &dump_flags);
}

bool
uses_comdat_local (cgraph_node *node)
{
  ipa_ref *reference;
  for (unsigned i = 0; node->iterate_reference (i, reference); i++)
    if (reference->referred->comdat_local_p ())
      return true;
  for (cgraph_edge *call = node->callees; call; call = call->next_callee)
    if (call->inline_failed ? call->callee->comdat_local_p ()
                            : uses_comdat_local (call->callee))
      return true;
  return false;
}

void
find_users (symtab_node *symbol, vec<symtab_node *> *users)
{
  if (cgraph_node *function = dyn_cast<cgraph_node *> (symbol))
    for (cgraph_edge *call = function->callers; call; call = call->next_caller)
      users->safe_push (call->caller);
  ipa_ref *reference;
  for (unsigned i = 0; symbol->iterate_referring (i, reference); i++)
    users->safe_push (reference->referring);
}

cgraph_node *
outermost (cgraph_node *node)
{
  return node->inlined_to ? node->inlined_to : node;
}

bool
is_self_call (const gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  return callee && recursive_call_p (current_function_decl, callee);
}
