/* Emitting an early free; heap/plan/large-blocks.c says why it is safe.  */

#include "heap/rewrite/release.h"

#include "ir/environment.h"
#include "heap/rewrite/helpers.h"
#include "models/slices.h"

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
declare_early_free (const struct model *model)
{
  return { model, new_register (ptr_type_node, "large") };
}

/* The program may not be linked with the functions that a free takes.  */

void
note_large_block (const struct request *request,
                  const struct early_free *early_free)
{
  struct emitter after = emitter_after (request->call);
  struct emitter large = emit_if (
      &after, GT_EXPR, emit_convert (&after, sizetype, request->count),
      size_int (largest_small_block () / request->unit),
      profile_probability::unlikely ());
  for (enum helper helper : { HELPER_RELEASE, HELPER_BASE })
    if (tree function = helper_function (early_free->model, helper))
      large = emit_if (&large, NE_EXPR, build_fold_addr_expr (function),
                       null_pointer_node, profile_probability::very_likely ());
  tree result = gimple_call_lhs (request->call);
  emit_assign (&large, early_free->block,
               emit_read (&large, is_aggregate (result)
                                      ? slice_pointer (result)
                                      : result));
}

void
emit_early_free (struct emitter *code, const struct early_free *early_free)
{
  tree block = emit_read (code, early_free->block);
  emit_assign (code, early_free->block, null_pointer_node);
  struct emitter release = emit_if (code, NE_EXPR, block, null_pointer_node,
                                    profile_probability::even ());
  if (tree find_base = helper_function (early_free->model, HELPER_BASE))
    block = emit_call (&release, find_base, block);
  emit_call (&release, helper_function (early_free->model, HELPER_RELEASE),
             block);
}
