/* On a device, a function that looks sequential may not be.

       #pragma omp simd                     int *p = malloc (256);
       for (...)                            #pragma acc loop vector
         { int *p = malloc (8); ... }       for (...) p[i] = i;

   On the left, NVIDIA's lanes run the rounds at once, and share one frame: a
   slot would be the same block in all of them.  What they call has just 128
   bytes of stack for each.  On the right, each lane gets a copy of the frame:
   a slot would be another block in each.  So the planner is told of both.  */

#include "device.h"

#include "internal-fn.h"

static bool
has_simt (void)
{
  return targetm.simt.vf && targetm.simt.vf () > 1;
}

/* A simd loop comes in two versions, of which GCC would drop one later.  */

static bool
choose_version (gcall *call)
{
  tree answer = gimple_call_lhs (call);
  if (!answer || !gimple_call_internal_p (call, IFN_GOMP_USE_SIMT))
    return false;
  replace_uses_by (answer, build_int_cst (TREE_TYPE (answer), has_simt ()));
  remove_statement (call);
  return true;
}

static unsigned
lanes_started_by (const gimple *statement)
{
  if (gimple_call_internal_p (statement, IFN_GOMP_SIMT_ENTER))
    return LANES_SHARE_FRAME;
  return gimple_call_internal_p (statement, IFN_UNIQUE)
                 || gimple_call_internal_p (statement, IFN_GOACC_LOOP)
             ? LANES_COPY_FRAME
             : 0;
}

/* Whether a path from the start of a simd loop leads to STATEMENT, without
   passing its end.  */

static bool
is_in_simt_region (gimple *statement)
{
  auto_bitmap seen;
  auto_vec<gimple_stmt_iterator> work;
  for (work.safe_push (gsi_for_stmt (statement)); !work.is_empty ();)
    {
      gimple_stmt_iterator i = work.pop ();
      for (; !gsi_end_p (i)
             && !gimple_call_internal_p (gsi_stmt (i), IFN_GOMP_SIMT_EXIT);
           gsi_prev (&i))
        if (gimple_call_internal_p (gsi_stmt (i), IFN_GOMP_SIMT_ENTER))
          return true;
      if (gsi_end_p (i))
        for (edge in : gsi_bb (i)->preds)
          if (in->src != ENTRY_BLOCK_PTR_FOR_FN (cfun)
              && bitmap_set_bit (seen, in->src->index))
            work.safe_push (gsi_last_bb (in->src));
    }
  return false;
}

static void
add_lanes (tree function, unsigned lanes)
{
  if (lanes & ~lanes_in (function))
    set_note (function, NOTE_LANES, number_list (lanes | lanes_in (function)));
}

/* What a call of any function whose address is taken may start.  */
static unsigned lanes_behind_pointers;

static unsigned
lanes_behind (cgraph_node *callee)
{
  if (!callee)
    return lanes_behind_pointers;
  unsigned lanes = lanes_in (callee->ultimate_alias_target ()->decl);
  ipa_ref *variant;
  for (unsigned i = 0;
       callee->declare_variant_alt && callee->iterate_reference (i, variant);
       i++)
    lanes |= lanes_in (function_named_by (variant)->decl);
  return lanes & ~LANES_CALL_IT;
}

unsigned
lanes_of_statement (gimple *statement)
{
  unsigned own = lanes_in (current_function_decl);
  if (!own)
    return 0;
  unsigned lanes = lanes_started_by (statement);
  if (is_gimple_call (statement) && !gimple_call_internal_p (statement))
    lanes |= lanes_behind (
        callee_of (statement) ? cgraph_node::get_create (callee_of (statement))
                              : NULL);
  if ((own & LANES_SHARE_FRAME) && is_in_simt_region (statement))
    lanes |= LANES_SHARE_FRAME;
  return lanes;
}

/* Note the lanes that NODE starts itself, and add what they call to CALLED. */

static void
examine (cgraph_node *node, function_set *called)
{
  push_cfun (DECL_STRUCT_FUNCTION (node->decl));
  if (rewrite_calls (choose_version))
    {
      finish_rewriting ();
      cgraph_edge::rebuild_edges ();
    }
  FOR_EACH_CALL (call, cfun)
    add_lanes (node->decl, lanes_started_by (call));
  if (lanes_in (node->decl) & LANES_SHARE_FRAME)
    for (cgraph_edge *first : { node->callees, node->indirect_calls })
      for (cgraph_edge *call = first; call; call = call->next_callee)
        if (is_in_simt_region (call->call_stmt))
          find_reached (call, called);
  pop_cfun ();
}

/* Pass what its callees start on to NODE; return whether that is news.  */

static bool
inherit_lanes (cgraph_node *node)
{
  unsigned before = lanes_in (node->decl), pointers = lanes_behind_pointers;
  for (cgraph_edge *first : { node->callees, node->indirect_calls })
    for (cgraph_edge *call = first; call; call = call->next_callee)
      add_lanes (node->decl, lanes_behind (call->callee));
  if (node->address_taken)
    lanes_behind_pointers |= lanes_behind (node);
  return lanes_in (node->decl) != before || lanes_behind_pointers != pointers;
}

void
find_lanes (void)
{
  auto_vec<cgraph_node *> nodes;
  cgraph_node *each;
  FOR_EACH_DEFINED_FUNCTION (each)
    if (has_body (each))
      nodes.safe_push (each);
  for (cgraph_node *node : nodes)
    materialize (node);
  function_set called;
  for (cgraph_node *node : nodes)
    examine (node, &called);
  for (bool changed = true; changed;)
    {
      changed = false;
      FOR_EACH_DEFINED_FUNCTION (each)
        changed |= inherit_lanes (each);
    }
  for (cgraph_node *node : called)
    if (node->definition)
      add_lanes (node->decl, LANES_CALL_IT);
}
