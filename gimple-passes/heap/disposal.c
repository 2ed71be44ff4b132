/* Disposals.

       p = GC_malloc (n);           p = GC_malloc (n);
       use (p);                 =>  if (n > 1024) large = p;
                                    use (p);
                                    if (large) GC_free (large), large = 0;

   This is safe for the reason that promotion is: nothing can reach the block
   once it is dead.  Where it dies by an exception, the collector gets it as
   before.  A block that the program frees, resizes or appends to is left
   alone: it may be gone already, or druntime may remember it.  */

#include "heap/disposal.h"

#include "heap/construct.h"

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
  const struct allocation *allocation = &candidate->allocation;
  return allocation->call && gimple_call_lhs (allocation->call)
         && allocation->count && !allocation->factor
         && allocation->model->allocator.kind == ALLOCATOR_NEW
         && allocation->model->allocator.result != RESULT_BLOCK
         && allocation->model->allocator.helpers[HELPER_RELEASE]
         && (candidate->largest < 0
             || candidate->largest > largest_small_block ())
         && candidate->touches.is_empty ()
         && !(planner->symbol->graph->objects.at[candidate->object].marks
              & MARKS_RELEASED)
         && !is_grown (planner->symbol, candidate->object)
         && !refusal_by_settings (&candidate->subject, TRANSFORM_FREE);
}

void
plan_disposals (struct planner *planner)
{
  for (const struct candidate &candidate : planner->candidates)
    if (can_dispose (planner, &candidate))
      {
        struct storage storage = {};
        storage.kind = STORAGE_DISPOSAL;
        storage.site = candidate.point;
        storage.model = candidate.allocation.model;
        planner->plan->storage.safe_push (storage);
        remark_done (&candidate.subject, TRANSFORM_FREE,
                     candidate.subject.bytes < 0
                         ? "is freed where it dies, when it is large"
                         : "is freed where it dies");
      }
}

void
note_large_block (const struct allocation *allocation, tree large)
{
  struct emitter code = emitter_after (allocation->call);
  struct emitter note = emit_if (
      &code, GT_EXPR, emit_convert (&code, sizetype, allocation->count),
      size_int (largest_small_block () / allocation->unit),
      profile_probability::unlikely ());
  tree result = gimple_call_lhs (allocation->call);
  emit_assign (&note, large,
               emit_read (&note, is_aggregate (result) ? slice_pointer (result)
                                                       : result));
}

void
emit_disposal (struct emitter *code, const struct model *model, tree large)
{
  tree block = emit_read (code, large);
  struct emitter release = emit_if (code, NE_EXPR, block, null_pointer_node,
                                    profile_probability::unlikely ());
  if (tree find_base = helper_function (model, HELPER_BASE))
    block = emit_call (&release, find_base, block);
  emit_call (&release, helper_function (model, HELPER_RELEASE), block);
  emit_assign (&release, large, null_pointer_node);
}
