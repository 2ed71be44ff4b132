/* Finding the calls that may allocate, in a function that must not.  */

#include "checks/checks.h"

/* By uid, the functions that may allocate; null if nobody asks.  A function
   that is compiled takes itself out if it no longer does.  */
static hash_set<int_hash<int, -1, -2>> *allocating;

/* A site of such a function that has stayed on the heap.  */
struct refused_site
{
  unsigned function; /* The uid of its declaration.  */
  location_t place;
  int path;
};

static vec<struct refused_site> refused_sites;

static void
note_refused_sites (const struct plan *plan)
{
  for (const struct frame_plan *frame : plan->frames)
    if (frame && has_attribute (frame->symbol->decl, NO_HEAP_ATTRIBUTE))
      for (const struct decision &decision : frame->decisions)
        if (!allows (decision.verdict))
          refused_sites.safe_push ({ DECL_UID (frame->symbol->node->decl),
                                     decision.place, decision.verdict.path });
}

static int
refusal_at (location_t place)
{
  for (struct refused_site site : refused_sites)
    if (site.function == DECL_UID (current_function_decl)
        && site.place == LOCATION_LOCUS (place))
      return site.path;
  return NO_PATH;
}

void
find_allocating_functions (const struct plan *plan)
{
  note_refused_sites (plan);
  auto_vec<cgraph_node *> work;
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (is_allocator (node->decl))
      work.safe_push (node);
    else if (!allocating && node->definition
             && has_attribute (node->decl, NO_HEAP_ATTRIBUTE))
      allocating = new hash_set<int_hash<int, -1, -2>>;
  while (allocating && !work.is_empty ())
    {
      node = work.pop ();
      if (allocating->add (node->get_uid ()))
        continue;
      for (cgraph_edge *call = node->callers; call; call = call->next_caller)
        work.safe_push (call->caller);
      ipa_ref *alias;
      FOR_EACH_ALIAS (node, alias)
        work.safe_push (as_a<cgraph_node *> (alias->referring));
    }
}

static bool
may_allocate (tree callee)
{
  cgraph_node *node = cgraph_node::get (callee);
  return is_allocator (callee)
         || (node
             && allocating->contains (
                 node->ultimate_alias_target ()->get_uid ()));
}

static void
report_allocation (gimple *call, tree callee)
{
  int path = refusal_at (gimple_location (call));
  char *cause = path ? describe_path_end (path)
                     : xstrdup (is_allocator (callee)
                                    ? "the block may not fit in the frame"
                                    : "that function may");
  error_at (gimple_location (call),
            "memopt: %qD must not use the heap, but its call of %qs may: %s",
            DECL_ORIGIN (current_function_decl), user_name (callee), cause);
  free (cause);
}

void
check_no_heap (void)
{
  if (!allocating)
    return;
  bool must_not = has_attribute (current_function_decl, NO_HEAP_ATTRIBUTE)
                  && opt_for_fn (current_function_decl, optimize)
                  && !optimize_debug && !is_heap_sanitized ();
  bool does = false;
  FOR_EACH_STATEMENT (i, cfun)
    {
      tree callee = callee_of (gsi_stmt (i));
      if (!callee || callee == current_function_decl || !may_allocate (callee))
        continue;
      does = true;
      if (must_not)
        report_allocation (gsi_stmt (i), callee);
    }
  if (!does)
    allocating->remove (cgraph_node::get (current_function_decl)->get_uid ());
}
