/* Emitting an early free; heap/plan/early-free.c says why it is safe.  */

#include "runtime/release.h"

#include "runtime/environment.h"
#include "runtime/helpers.h"
#include "runtime/parking.h"
#include "runtime/slices.h"

#define MIN_LARGE_BYTES 1024U

HOST_WIDE_INT
largest_small_block (void)
{
  return MAX (largest_stack_object (), MIN_LARGE_BYTES);
}

bool
can_free_early (const struct request *request)
{
  const struct allocator *allocator = &request->model->allocator;
  return may_call_library () && gimple_call_lhs (request->call)
         && request->count && !request->factor
         && allocator->kind == ALLOCATOR_NEW
         && allocator->result != RESULT_BLOCK
         && allocator->helpers[HELPER_RELEASE];
}

struct early_free
declare_early_free (const struct model *model, bool is_parked)
{
  return { model, new_register (ptr_type_node, "large"),
           new_register (sizetype, "note"),
           is_parked ? declare_lot () : NULL_TREE };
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
  if (tree find_base = helper_function (model, HELPER_BASE, site))
    block = emit_helper (&release, site, find_base, block);
  emit_helper (&release, site, helper_function (model, HELPER_RELEASE, site),
               block);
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
