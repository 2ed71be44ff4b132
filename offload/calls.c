/* The device's compiler sees all of the program's code, and none of its
   libraries'.  A call through a pointer, or of a library that may call back,
   may lead to any function that is public or has its address taken.  One of a
   function with "declare variant" may lead to any of the variants.  */

#include "device.h"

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

cgraph_node *
function_named_by (const ipa_ref *variant)
{
  return as_a<cgraph_node *> (variant->referred)->ultimate_alias_target ();
}

struct call_search
{
  function_set *reached;
  auto_vec<cgraph_node *> work;
  bool has_pointers; /* Whether what a pointer may lead to is added.  */
};

static void
add_function (struct call_search *search, cgraph_node *node)
{
  if (!search->reached->add (node))
    search->work.safe_push (node);
}

static void
add_all_pointed_to (struct call_search *search)
{
  cgraph_node *node;
  if (!search->has_pointers)
    FOR_EACH_DEFINED_FUNCTION (node)
      if (node->address_taken || node->externally_visible)
        add_function (search, node->ultimate_alias_target ());
  search->has_pointers = true;
}

static void
add_call (struct call_search *search, cgraph_edge *call)
{
  cgraph_node *node
      = call->callee ? call->callee->ultimate_alias_target () : NULL;
  ipa_ref *variant;
  if (node && node->declare_variant_alt)
    for (unsigned i = 0; node->iterate_reference (i, variant); i++)
      add_function (search, function_named_by (variant));
  else if (node)
    add_function (search, node);
  else
    add_all_pointed_to (search);
}

static void
add_calls_of (struct call_search *search, cgraph_node *node)
{
  for (cgraph_edge *first : { node->callees, node->indirect_calls })
    for (cgraph_edge *call = first; call; call = call->next_callee)
      add_call (search, call);
}

static void
finish (struct call_search *search)
{
  while (!search->work.is_empty ())
    {
      cgraph_node *node = search->work.pop ();
      add_calls_of (search, node);
      if (!node->definition && may_call_back (node->decl))
        add_all_pointed_to (search);
    }
}

void
find_reached (cgraph_edge *call, function_set *reached)
{
  struct call_search search = {};
  search.reached = reached;
  add_call (&search, call);
  finish (&search);
}

bool
may_start_again (cgraph_node *node)
{
  function_set reached;
  struct call_search search = {};
  search.reached = &reached;
  add_calls_of (&search, node);
  finish (&search);
  return reached.contains (node);
}
