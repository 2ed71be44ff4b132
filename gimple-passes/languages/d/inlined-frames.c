/* A function that may be re-entered gains at most 64 bytes, by inlining too.

       void note (T) (T id) { char[200] line; ... }
       void walk (Node node) { note (node.id); foreach (c; node) walk (c); }

   GCC has a limit for each function on the frame that inlining may give it.
   That is lowered to what the function could come to without the instances,
   and 64 bytes more.  So GCC goes on inlining all that it would have.  */

#include "languages/languages.h"

#include "alloc-pool.h"
#include "symbol-summary.h"
#if __has_include("ipa-cp.h")
#include "ipa-cp.h"
#endif
#include "ipa-prop.h"
#include "ipa-fnsummary.h"

#define REENTERED_BYTES 64

/* How many calls deep the frames are added up.  */
#define MAX_DEPTH 200

bool
has_more_inlining (void)
{
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (has_note (node->decl, NOTE_MADE_INLINE))
      return true;
  return false;
}

static HOST_WIDE_INT
own_frame (cgraph_node *node)
{
  function *fn = DECL_STRUCT_FUNCTION (node->decl);
  HOST_WIDE_INT bytes = 0;
  if (in_lto_p || !fn)
    return ipa_size_summaries && ipa_size_summaries->get (node)
               ? ipa_size_summaries->get (node)->estimated_self_stack_size
               : 0;
  for (tree variable : fn->local_decls)
    if (auto_var_p (variable) && !is_gimple_reg (variable))
      bytes += MAX (size_of_type (TREE_TYPE (variable)), 0);
  return MIN (bytes, INT_MAX);
}

struct frames
{
  bool has_instances;
  hash_map<cgraph_node *, HOST_WIDE_INT> known;
};

/* The frame of NODE if all that can be were inlined.  A cycle counts once.  */

static HOST_WIDE_INT
fullest_frame (struct frames *frames, cgraph_node *node, int depth)
{
  if (const HOST_WIDE_INT *known = frames->known.get (node))
    return *known;
  HOST_WIDE_INT own = own_frame (node), below = 0;
  frames->known.put (node, own);
  for (cgraph_edge *call = node->callees; call && depth;
       call = call->next_callee)
    {
      cgraph_node *callee = call->callee->ultimate_alias_target ();
      if (callee->definition && !DECL_UNINLINABLE (callee->decl)
          && (frames->has_instances
              || !has_note (callee->decl, NOTE_MADE_INLINE)))
        below = MAX (below, fullest_frame (frames, callee, depth - 1));
    }
  frames->known.put (node, own + below);
  return own + below;
}

/* The frame that GCC would let inlining give NODE.  */

static HOST_WIDE_INT
usual_limit (cgraph_node *node)
{
  return MAX (opt_for_fn (node->decl, param_large_stack_frame),
              own_frame (node)
                  * (100 + opt_for_fn (node->decl, param_stack_frame_growth))
                  / 100);
}

static void
set_limits (tree function, int bytes, int growth)
{
  tree own = DECL_FUNCTION_SPECIFIC_OPTIMIZATION (function);
  tree options = copy_node (own ? own : optimization_default_node);
  TREE_OPTIMIZATION (options)->x_param_large_stack_frame = bytes;
  TREE_OPTIMIZATION (options)->x_param_stack_frame_growth = growth;
  DECL_FUNCTION_SPECIFIC_OPTIMIZATION (function) = options;
}

static void
set_bound (tree function, int bytes)
{
  set_note (function, NOTE_USUAL_LIMITS,
            number_list (opt_for_fn (function, param_large_stack_frame),
                         number_list (opt_for_fn (function,
                                                  param_stack_frame_growth))));
  set_limits (function, bytes, 0);
}

static void
lift_bound (tree function)
{
  if (has_note (function, NOTE_USUAL_LIMITS))
    set_limits (function, note_number (function, NOTE_USUAL_LIMITS, 0),
                note_number (function, NOTE_USUAL_LIMITS, 1));
}

void
bound_inlining (const_bitmap reentered)
{
  struct frames stock, ours;
  stock.has_instances = false, ours.has_instances = true;
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
  {
    lift_bound (node->decl);
    HOST_WIDE_INT bound
        = fullest_frame (&stock, node, MAX_DEPTH) + REENTERED_BYTES;
    if (bitmap_bit_p (reentered, node->get_uid ())
        && bound < fullest_frame (&ours, node, MAX_DEPTH)
        && bound < usual_limit (node))
      set_bound (node->decl, bound);
  }
}
