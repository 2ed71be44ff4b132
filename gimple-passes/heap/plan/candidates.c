/* Which objects could live in the frame, and why the others cannot.  */

#include "heap/plan/planner.h"

/* Each candidate costs a walk over the function, and a default frame has room
   for no more than this.  */
#define MAX_CANDIDATES 64

#define MAX_NAMES_SEEN 64

/* One more local can take GCC's points-to analysis a round for each call of
   the function.  With more sites than this, only those in loops are worth it.
 */
#define MAX_SITES 1000

static struct verdict
ask_function (const struct planner *planner, const gimple *call)
{
  if (planner->symbol->translation->sites.length () > MAX_SITES
      && !is_in_loop (call) && !planner->room.is_exempt)
    return refused (REASON_HUGE_FUNCTION);
  if (is_heap_sanitized ())
    return refused (REASON_SANITIZED);
  if (has_simd_clones (current_function_decl))
    return refused (REASON_SIMD_CLONES);
  return refused_if (cfun->has_nonlocal_label, REASON_ABNORMAL_FLOW);
}

static struct verdict
ask_size (const struct candidate *candidate)
{
  HOST_WIDE_INT bytes = candidate->request.call
                            ? constant_size (&candidate->request)
                            : candidate->subject.bytes;
  return refused_if (bytes > (HOST_WIDE_INT)largest_stack_object (),
                     settings.size_limit ? REASON_TOO_LARGE
                                         : REASON_OVER_BUDGET);
}

static void
consider (struct planner *planner, struct candidate candidate)
{
  const gimple *call = candidate.subject.statement;
  candidate.member.point = gimple_uid (call);
  candidate.heat = frequency_of (gimple_bb (call)->count);
  struct verdict analysis
      = verdict_on (planner->symbol, candidate.member.object);
  remark_verdict (&candidate.subject, analysis);
  if (candidate.member.rows != NO_INDEX)
    analysis
        = both (analysis, verdict_on (planner->symbol, candidate.member.rows));
  struct verdict function = ask_function (planner, call),
                 size = ask_size (&candidate);
  candidate.verdict = both (analysis, both (function, size));
  if (allows (analysis) && allows (function))
    planner->candidates.safe_push (candidate);
  else if (allows (function) && allows (size) && candidate.request.call
           && !cfun->calls_setjmp && !lanes_in (current_function_decl))
    planner->escaping_sites.safe_push (candidate);
  else
    refuse (planner, &candidate.subject, candidate.verdict);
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
  struct verdict verdict = both (
      refused_if (planner->symbol->outline->gave_up, REASON_TOO_COMPLEX),
      candidate.request.verdict);
  if (!allows (verdict))
    {
      refuse (planner, &candidate.subject, verdict);
      return;
    }
  candidate.member.object = object_made_as (planner->symbol, site.value);
  candidate.member.rows = rows_at (planner->symbol, site.point);
  consider (planner, candidate);
}

/* Whether OBJECT of OUTLINE, which a callee makes, is no variable.  Nothing is
   known of the sites of another partition.  */

static bool
is_block (const struct program *program, const struct outline *outline,
          const struct outlined_object *object)
{
  const struct symbol *callee
      = program_definition (program, outline->calls.at[object->call].symbol);
  FOR_EACH_IN (fact, callee->summary->list)
    if (fact->kind == FACT_OBJECT && fact->value == object->callee_node
        && !(fact->marks & MARK_FIXED))
      return true;
  return program->sites[object->site].allocator;
}

/* Consider the object at INDEX, if a callee allocates it and no caller will
   have a say.  */

static void
consider_handed_out (struct planner *planner, int index)
{
  const struct program *program = planner->program;
  const struct outline *outline = planner->symbol->outline;
  const struct outlined_object *object = &outline->objects.at[index];
  if (object->site < 0 || object->call == NO_INDEX
      || !(object->dies_here || object->escapes)
      || !is_block (program, outline, object))
    return;
  const struct site *site = &program->sites[object->site];
  struct candidate candidate = {};
  candidate.member.object = index;
  candidate.member.rows = NO_INDEX;
  candidate.subject = block_subject (
      planner->points
          ->statements[program->statements[object->statement].point],
      site->allocator, site->bytes);
  candidate.subject.location = site->place;
  candidate.subject.origin = site->number;
  candidate.subject.callee = user_name (
      program->symbols[outline->calls.at[object->call].symbol]->decl);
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
  return a->member.object - b->member.object;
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
      if ((bitmap_bit_p (candidate->live, point)
           || point == candidate->member.point)
          && may_capture (planner->points->statements[point]))
        return true;
  return false;
}

/* Lanes that copy the frame would each have a block of their own, and those
   that share it would race for its storage.  */

static bool
meets_lanes (const struct planner *planner, const struct candidate *candidate)
{
  if (!lanes_in (current_function_decl))
    return false;
  gimple *const *statements = planner->points->statements.address ();
  FOR_EACH_POINT (point, candidate->live)
    if (statements[point] && (lanes_at (statements[point]) & LANES_COPY_FRAME))
      return true;
  for (int point : candidate->touches)
    if (lanes_at (statements[point]))
      return true;
  return lanes_at (statements[candidate->member.point]);
}

/* Measure CANDIDATE, if it is among the hottest, and say whether it can be in
   the frame for as long as it lives.  */

static struct verdict
ask_life (const struct planner *planner, struct candidate *candidate)
{
  if (candidate - planner->candidates.begin ()
      >= MAX (MAX_CANDIDATES, settings.frame_budget / BLOCK_ALIGN))
    return refused (REASON_TOO_MANY_SITES);
  measure_candidate (planner, candidate);
  if (costs_tail_call (planner->points, &planner->tail_calls, candidate->live,
                       candidate->touches))
    return refused (REASON_TAIL_CALL);
  if (may_meet_other_hook (planner->program, planner->symbol, planner->points,
                           candidate->member.object, candidate->member.point,
                           candidate->live))
    return refused (REASON_CHANGING_HOOKS);
  if (meets_lanes (planner, candidate))
    return refused (REASON_LANES);
  return refused_if (may_be_captured (planner, candidate),
                     REASON_CONTINUATION);
}

void
find_candidates (struct planner *planner)
{
  for (struct block_use site : planner->symbol->translation->sites)
    consider_site (planner, site);
  for (int object = 0; object < planner->symbol->outline->objects.count;
       object++)
    consider_handed_out (planner, object);
  if (!planner->candidates.is_empty () || !planner->escaping_sites.is_empty ())
    find_tail_calls (planner->symbol, planner->room, &planner->tail_calls);
  planner->escaping_sites.qsort (compare_candidates);
  if (planner->candidates.is_empty ())
    return;
  planner->candidates.qsort (compare_candidates);
  planner->liveness = liveness_new (planner->symbol, planner->points);
  sift_candidates (planner, ask_life);
}
