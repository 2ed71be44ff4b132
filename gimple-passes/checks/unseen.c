/* Such a call is of a function that is declared like malloc and has no model,
   or of one that its runtime knows to allocate.  */

#include "checks/unseen.h"

#include "report/remarks.h"
#include "models/hooks.h"
#include "models/matching.h"

static struct verdict
verdict_on_call (const gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  const cgraph_node *node = callee ? cgraph_node::get (callee) : NULL;
  if (!node || node->in_other_partition
      || (node->definition && !DECL_EXTERNAL (callee)) || is_allocator (callee)
      || ALLOCA_FUNCTION_CODE_P (fndecl_built_in_p (callee, BUILT_IN_NORMAL)
                                     ? DECL_FUNCTION_CODE (callee)
                                     : BUILT_IN_NONE))
    return allowed ();
  FOR_EACH_RUNTIME (runtime, allocates_unseen)
    if (runtime->allocates_unseen (linker_name (callee)))
      return refused (REASON_IN_LIBRARY);
  return refused_if (DECL_IS_MALLOC (callee), REASON_NO_MODEL);
}

void
remark_on_unseen_allocations (void)
{
  if (!is_anyone_listening () || !is_optimized (current_function_decl))
    return;
  FOR_EACH_CALL (call, cfun)
    if (!allows (verdict_on_call (call)))
      {
        const struct subject subject
            = block_subject (call, user_name (gimple_call_fndecl (call)), -1);
        remark_missed (&subject, STAYS_ON_THE_HEAP, verdict_on_call (call));
      }
}
