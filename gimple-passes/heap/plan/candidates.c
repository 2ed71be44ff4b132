/* Which objects could live in the frame, and why the others cannot.  */

#include "heap/plan/tail-calls.h"
#include "heap/passes.h"
#include "heap/plan/plan.h"
#include "runtime/environment.h"

/* Each candidate costs a walk over the function, and a default frame has room
   for no more than this.  */
#define MAX_CANDIDATES 64

#define MAX_NAMES_SEEN 64

/* One more local can take GCC's points-to analysis a round for each call of
   the function.  With more sites than this, only those in loops are worth it.
 */
#define MAX_SITES 1000

/* What the analysis has against OBJECT, as a path.  */

static int
refusal_by_analysis (const struct points_to *graph, int index)
{
  const struct object *object = &graph->objects.at[index];
  if (!graph_dies_here (graph, index))
    return graph_escape_path (graph, object->first_hop);
  if (object->marks & (MARK_HEAP_ONLY | MARK_GROWN))
    return graph_escape_path (graph, object->heap_only_hop);
  return object->marks & MARK_FIXED ? refusal (REASON_FIXED_CALLEE) : NO_PATH;
}

static int
refusal_by_function (const struct planner *planner, const gimple *call)
{
  if (planner->symbol->translation->sites.length () > MAX_SITES
      && !is_in_loop (call) && !planner->room.is_exempt)
    return refusal (REASON_HUGE_FUNCTION);
  if (heap_is_sanitized ())
    return refusal (REASON_SANITIZED);
  if (has_simd_clones (current_function_decl))
    return refusal (REASON_SIMD_CLONES);
  return has_abnormal_flow () ? refusal (REASON_ABNORMAL_FLOW) : NO_PATH;
}

static const char *
verdict (const struct object *object)
{
  return object->escaped   ? "escapes"
         : object->visible ? "outlives the function"
                           : "does not escape";
}

static int
refusal_by_size (const struct candidate *candidate)
{
  HOST_WIDE_INT bytes = candidate->request.call
                            ? constant_size (&candidate->request)
                            : candidate->subject.bytes;
  if (bytes <= (HOST_WIDE_INT)largest_stack_object ())
    return NO_PATH;
  return refusal (settings.size_limit ? REASON_TOO_LARGE : REASON_OVER_BUDGET);
}

static void
consider (struct planner *planner, struct candidate candidate)
{
  const struct points_to *graph = planner->symbol->graph;
  remark_verdict (&candidate.subject,
                  verdict (&graph->objects.at[candidate.object]));
  candidate.point = gimple_uid (candidate.subject.call);
  candidate.heat = frequency_of (candidate.subject.call);
  int escape = refusal_by_analysis (graph, candidate.object);
  if (!escape && candidate.rows != NO_INDEX)
    escape = refusal_by_analysis (graph, candidate.rows);
  int obstacle = refusal_by_function (planner, candidate.subject.call);
  int size = refusal_by_size (&candidate);
  candidate.refusal = escape ? escape : obstacle ? obstacle : size;
  if (!escape && !obstacle)
    planner->candidates.safe_push (candidate);
  else if (!obstacle && !size && candidate.request.call)
    planner->escaping_sites.safe_push (candidate);
  else
    remark_refused (&candidate.subject, candidate.refusal);
}

/* Whether POINTER may be null, short of a failed allocation.  SEEN has the
   names that are being looked at already.  */

static bool
may_be_null (tree pointer, bitmap seen)
{
  if (TREE_CODE (pointer) != SSA_NAME)
    return true;
  gimple *definition = SSA_NAME_DEF_STMT (pointer);
  if (!bitmap_set_bit (seen, SSA_NAME_VERSION (pointer)))
    return false;
  if (bitmap_count_bits (seen) > MAX_NAMES_SEEN)
    return true;
  if (gimple_assign_ssa_name_copy_p (definition))
    return may_be_null (gimple_assign_rhs1 (definition), seen);
  if (gphi *phi = dyn_cast<gphi *> (definition))
    {
      for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
        if (may_be_null (gimple_phi_arg_def (phi, i), seen))
          return true;
      return false;
    }
  return !is_gimple_call (definition)
         || !is_allocator (gimple_call_fndecl (definition));
}

/* Whether REQUEST always replaces a block, and so never makes a first
   one.  */

static bool
only_resizes (const struct request *request)
{
  auto_bitmap seen;
  return request->model->allocator.kind == ALLOCATOR_RESIZE
         && !may_be_null (request_argument (request, ROLE_BLOCK), seen);
}

static void
consider_site (struct planner *planner, struct block_use site)
{
  const struct points_to *graph = planner->symbol->graph;
  struct candidate candidate = {};
  describe_request (as_a<gcall *> (planner->points->statements[site.point]),
                    &candidate.request);
  candidate.subject = request_subject (&candidate.request);
  if (only_resizes (&candidate.request))
    {
      remark_aside (&candidate.subject,
                    "replaces another, and goes where that one does");
      return;
    }
  if (enum reason reason
      = graph->gave_up ? REASON_TOO_COMPLEX : candidate.request.refusal)
    {
      remark_refused (&candidate.subject, refusal (reason));
      return;
    }
  candidate.object = graph_object_of (graph, site.value);
  candidate.rows = rows_at (planner->symbol, site.point);
  consider (planner, candidate);
}

/* Consider the object at INDEX, if a callee allocates it and no caller will
   have a say.  */

static void
consider_handed_out (struct planner *planner, int index)
{
  const struct points_to *graph = planner->symbol->graph;
  const struct object *object = &graph->objects.at[index];
  if (object->kind != OBJECT_FRESH || object->id < 0
      || graph->constraints.at[object->constraint].instance == NO_INDEX
      || (object->visible && !object->escaped))
    return;
  const struct site *site = &planner->program->sites[object->id];
  if (!site->allocator)
    return;
  const struct fact *call
      = &graph->constraints
             .at[graph_outermost_constraint (graph, object->constraint)]
             .fact;
  const struct instance *instance
      = &graph->instances
             .at[graph->constraints.at[object->constraint].instance];
  struct candidate candidate = {};
  candidate.object = index;
  candidate.rows = NO_INDEX;
  candidate.subject = {
    planner->points->statements[planner->program->statements[call->id].point],
    site->allocator,
    user_name (planner->program->symbols[instance->symbol]->decl),
    site->place,
    site->bytes,
    NULL
  };
  consider (planner, candidate);
}

/* Among equals the smaller goes first, and one of unknown size last.  */

static int
compare_candidates (const void *left, const void *right)
{
  const struct candidate *a = (const struct candidate *)left;
  const struct candidate *b = (const struct candidate *)right;
  if (a->heat != b->heat)
    return a->heat > b->heat ? -1 : 1;
  if (a->subject.bytes != b->subject.bytes)
    return (unsigned HOST_WIDE_INT)a->subject.bytes
                   < (unsigned HOST_WIDE_INT)b->subject.bytes
               ? -1
               : 1;
  return a->object - b->object;
}

static bool
may_capture (const gimple *statement)
{
  const gcall *call = dyn_cast<const gcall *> (statement);
  return call && !manages_blocks (model_of_call (call));
}

/* Re-entering a continuation would put back the old contents of the frame.  */

static bool
may_be_captured (const struct planner *planner,
                 const struct candidate *candidate)
{
  if (program_has (TRAIT_CONTINUATIONS))
    for (int point : planner->collections)
      if ((bitmap_bit_p (candidate->live, point) || point == candidate->point)
          && may_capture (planner->points->statements[point]))
        return true;
  return false;
}

/* What speaks against having CANDIDATE, which is measured, in the frame for as
   long as it lives.  */

static enum reason
refusal_by_life (const struct planner *planner,
                 const struct candidate *candidate)
{
  if (planner->tail_calls_itself
      || is_needed_at (candidate, planner->required_tail_calls))
    return REASON_TAIL_CALL;
  return may_be_captured (planner, candidate) ? REASON_CONTINUATION
                                              : REASON_NONE;
}

/* Measure the hottest candidates, and drop the rest and those whose life is at
   fault.  */

static void
sift_candidates (struct planner *planner)
{
  unsigned kept = 0, seen = 0;
  for (struct candidate &candidate : planner->candidates)
    {
      if (seen++ >= MAX (MAX_CANDIDATES, settings.frame_budget / BLOCK_ALIGN))
        {
          remark_refused (&candidate.subject, refusal (REASON_TOO_MANY_SITES));
          continue;
        }
      measure_candidate (planner, &candidate);
      enum reason reason = refusal_by_life (planner, &candidate);
      if (!reason)
        {
          planner->candidates[kept++] = candidate;
          continue;
        }
      remark_refused (&candidate.subject, refusal (reason));
      sbitmap_free (candidate.live);
      candidate.touches.release ();
    }
  planner->candidates.truncate (kept);
}

void
find_candidates (struct planner *planner)
{
  const struct points_to *graph = planner->symbol->graph;
  for (struct block_use site : planner->symbol->translation->sites)
    consider_site (planner, site);
  for (int object = 0; object < graph->objects.count && !graph->gave_up;
       object++)
    consider_handed_out (planner, object);
  if (!planner->candidates.is_empty () || !planner->escaping_sites.is_empty ())
    find_tail_calls (planner);
  planner->escaping_sites.qsort (compare_candidates);
  if (planner->candidates.is_empty ())
    return;
  planner->candidates.qsort (compare_candidates);
  planner->liveness = liveness_new (planner->symbol, planner->points);
  sift_candidates (planner);
}
