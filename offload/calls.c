/* The device's compiler sees all of the program's code, and none of its
   libraries'.  A call through a pointer, or of a library that may call back,
   may lead to any function that is public or has its address taken.  */

#include "calls.h"

#include "runtime/matching.h"

static bool
makes_tasks (const char *name)
{
  return startswith (name, "GOMP_task") || startswith (name, "GOMP_target");
}

static bool
has_tasks (void)
{
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (node->callers && makes_tasks (linker_name (node->decl)))
      return true;
  return false;
}

/* A thread that waits in libgomp runs tasks, though GCC calls it a leaf.  */

static bool
may_call_back (tree function)
{
  const char *name = linker_name (function);
  if (startswith (name, "GOMP_") || startswith (name, "GOACC_"))
    return strstr (name, "parallel") || strstr (name, "teams_reg")
           || has_tasks ();
  const struct model *model = model_of_function (function);
  return model ? find_effect (model, EFFECT_CALLS) != NULL
               : !fndecl_built_in_p (function) && !startswith (name, "omp_");
}

struct search
{
  function_set *reached;
  auto_vec<cgraph_node *> work;
  bool has_pointers; /* Whether what a pointer may lead to is added.  */
};

static void
add_function (struct search *search, cgraph_node *node)
{
  if (!search->reached->add (node))
    search->work.safe_push (node);
}

static void
add_call (struct search *search, cgraph_edge *call)
{
  cgraph_node *node
      = call->callee ? call->callee->ultimate_alias_target () : NULL;
  if (node && node->definition)
    add_function (search, node);
  else if (!search->has_pointers && (!node || may_call_back (node->decl)))
    {
      search->has_pointers = true;
      FOR_EACH_DEFINED_FUNCTION (node)
        if (node->address_taken || (node->externally_visible && call->callee))
          add_function (search, node->ultimate_alias_target ());
    }
}

static void
add_calls_of (struct search *search, cgraph_node *node)
{
  for (cgraph_edge *first : { node->callees, node->indirect_calls })
    for (cgraph_edge *call = first; call; call = call->next_callee)
      add_call (search, call);
}

static void
finish (struct search *search)
{
  while (!search->work.is_empty ())
    add_calls_of (search, search->work.pop ());
}

void
find_reached (cgraph_edge *call, function_set *reached)
{
  struct search search = {};
  search.reached = reached;
  add_call (&search, call);
  finish (&search);
}

bool
may_start_again (cgraph_node *node)
{
  function_set reached;
  struct search search = {};
  search.reached = &reached;
  add_calls_of (&search, node);
  finish (&search);
  return reached.contains (node);
}
