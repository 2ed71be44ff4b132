/* Disposals.

       p = GC_malloc (n);           p = GC_malloc (n);
       use (p);                 =>  if (n > 1024) large = p;
                                    use (p);
                                    if (large) GC_free (large), large = 0;

   This is safe for the reason that promotion is: nothing can reach the block
   once it is dead.  Where it dies by an exception, the collector gets it as
   before.  A block that the program frees, resizes or appends to is left
   alone: it may be gone already, or druntime may remember it.

   The new call goes where the block dies only if the code since the allocation
   could not notice it (order.c).  Otherwise the block is parked, and the site
   frees it when it next runs (parking.c).  */

#include "heap/plan/early-free.h"

#include "heap/rewrite/construct.h"
#include "heap/plan/order.h"
#include "heap/rewrite/parking.h"
#include "runtime/environment.h"

/* Smaller blocks are cheaper to collect than to free.  */
#define MIN_LARGE_BYTES 1024U

static HOST_WIDE_INT
largest_small_block (void)
{
  return MAX (largest_stack_object (), MIN_LARGE_BYTES);
}

static bool
is_grown (const struct symbol *symbol, int object)
{
  for (struct growth growth : symbol->translation->growths)
    if (may_point_to (symbol->graph, growth.block, object))
      return true;
  return false;
}

static bool
can_dispose (const struct planner *planner, const struct candidate *candidate)
{
  const struct request *request = &candidate->request;
  return request->call && gimple_call_lhs (request->call) && request->count
         && !request->factor && request->model->allocator.kind == ALLOCATOR_NEW
         && request->model->allocator.result != RESULT_BLOCK
         && request->model->allocator.helpers[HELPER_RELEASE]
         && (candidate->largest < 0
             || candidate->largest > largest_small_block ())
         && candidate->touches.is_empty ()
         && !(planner->symbol->graph->objects.at[candidate->object].marks
              & MARKS_RELEASED)
         && !is_grown (planner->symbol, candidate->object)
         && !refusal_by_settings (&candidate->subject, TRANSFORM_FREE);
}

struct sole_target
{
  const struct symbol *symbol;
  int object;
};

static bool
points_only_to (tree pointer, const void *data)
{
  const struct sole_target *sole = (const struct sole_target *)data;
  int value
      = sole->symbol->translation->name_values[SSA_NAME_VERSION (pointer)];
  const target_set *targets = &sole->symbol->graph->values.at[value].targets;
  return targets->count == 1 && targets->at[0].object == sole->object;
}

static bool
can_free_at_death (const struct planner *planner,
                   const struct candidate *candidate)
{
  auto_vec<int, 1> made;
  made.quick_push (candidate->point);
  sbitmap life = points_after (planner->points, made, candidate->live);
  const struct sole_target sole = { planner->symbol, candidate->object };
  bool can
      = is_blind_to_allocators (planner->points, life, points_only_to, &sole);
  sbitmap_free (life);
  return can;
}

static void
plan_early_free (struct planner *planner, const struct candidate *candidate)
{
  struct storage storage = {};
  storage.kind = STORAGE_EARLY_FREE;
  storage.site = candidate->point;
  storage.model = candidate->request.model;
  storage.is_parked = !can_free_at_death (planner, candidate);
  if (storage.is_parked
      && largest_parked_block (storage.model)
             < MAX (candidate->subject.bytes, largest_small_block () + 1))
    return;
  planner->plan->storage.safe_push (storage);
  char *outcome = concat (
      storage.is_parked ? "is freed when its site next runs"
                        : "is freed where it dies",
      candidate->subject.bytes < 0 ? ", when it is large" : "", NULL);
  remark_done (&candidate->subject, TRANSFORM_FREE, outcome);
  free (outcome);
}

void
plan_early_frees (struct planner *planner)
{
  for (const struct candidate &candidate : planner->candidates)
    if (may_call_library () && can_dispose (planner, &candidate))
      plan_early_free (planner, &candidate);
}

struct early_free
declare_early_free (const struct storage *storage)
{
  return { storage->model, new_register (ptr_type_node, "large"),
           new_register (sizetype, "note"),
           storage->is_parked ? declare_lot () : NULL_TREE };
}

/* Return an emitter for code that runs if REQUEST is one for EARLY_FREE, and
 * the program is linked with the functions that it takes.  */

static struct emitter
emit_if_large (struct emitter *code, const struct request *request,
               const struct early_free *early_free)
{
  profile_probability likely = profile_probability::very_likely ();
  tree count = emit_convert (code, sizetype, request->count);
  struct emitter large = emit_if (
      code, GT_EXPR, count, size_int (largest_small_block () / request->unit),
      profile_probability::unlikely ());
  for (enum helper helper :
       { HELPER_RELEASE, HELPER_BASE, HELPER_COLLECTIONS })
    if (tree function = helper_function (early_free->model, helper))
      large = emit_if (&large, NE_EXPR, build_fold_addr_expr (function),
                       null_pointer_node, likely);
  if (!early_free->lot)
    return large;
  return emit_if (
      &large, LE_EXPR, count,
      size_int (largest_parked_block (early_free->model) / request->unit),
      likely);
}

static tree
emit_helper (struct emitter *code, gcall *site, tree function, tree block)
{
  return site ? emit_call_like (code, site, function, block)
              : emit_call (code, function, block);
}

/* Free BLOCK, unless it is null.  Before the call SITE, if that is given, this
   may fail as the call would: druntime throws inside a destructor.  */

static void
emit_release (struct emitter *code, const struct model *model, tree block,
              gcall *site)
{
  struct emitter release = emit_if (code, NE_EXPR, block, null_pointer_node,
                                    profile_probability::even ());
  if (tree find_base = helper_function (model, HELPER_BASE))
    block = emit_helper (&release, site, find_base, block);
  emit_helper (&release, site, helper_function (model, HELPER_RELEASE), block);
}

void
note_large_block (const struct request *request,
                  const struct early_free *early_free)
{
  const struct model *model = early_free->model;
  if (early_free->lot)
    {
      struct emitter before = emitter_before (request->call);
      struct emitter large = emit_if_large (&before, request, early_free);
      emit_release (&large, model,
                    emit_unparking (&large, model, early_free->lot),
                    request->call);
    }
  struct emitter after = emitter_after (request->call);
  struct emitter large = emit_if_large (&after, request, early_free);
  tree result = gimple_call_lhs (request->call);
  emit_assign (&large, early_free->block,
               emit_read (&large, is_aggregate (result)
                                      ? slice_pointer (result)
                                      : result));
  if (!early_free->lot)
    return;
  tree bytes = emit_binary (&large, MULT_EXPR, size_int (request->unit),
                            request->count);
  emit_assign (
      &large, early_free->note,
      emit_parking_note (&large, model, bytes, !request->is_plain_data));
}

void
emit_early_free (struct emitter *code, const struct early_free *early_free)
{
  tree block = emit_read (code, early_free->block);
  emit_assign (code, early_free->block, null_pointer_node);
  if (!early_free->lot)
    {
      emit_release (code, early_free->model, block, NULL);
      return;
    }
  struct emitter large = emit_if (code, NE_EXPR, block, null_pointer_node,
                                  profile_probability::unlikely ());
  emit_parking (&large, early_free->model, early_free->lot, block,
                emit_read (&large, early_free->note));
}
