/* An early free: a register that points to a large block until that dies.
   heap/plan/large-blocks.c says why it is safe.  */

#include "heap/rewrite/storage.h"

static void
declare (struct placed_storage *self)
{
  self->current = new_register (ptr_type_node, "large");
}

/* if (count > largest_small_block / unit && GC_free)
     large = block;

   The program may not be linked with the functions that a free takes.  */

static void
adopt (struct placed_storage *self, const struct request *request)
{
  struct emitter after = emitter_after (request->call);
  struct emitter large = emit_if (
      &after, GT_EXPR, emit_convert (&after, sizetype, request->count),
      size_int (largest_small_block () / request->unit), RARELY);
  for (enum helper helper : { HELPER_RELEASE, HELPER_BASE })
    if (tree function = helper_function (self->plan->model, helper))
      large = emit_if (&large, NE_EXPR, build_fold_addr_expr (function),
                       null_pointer_node, ALMOST_ALWAYS);
  tree result = gimple_call_lhs (request->call);
  emit_assign (&large, self->current,
               emit_read (&large, is_aggregate (result)
                                      ? slice_pointer (result)
                                      : result));
}

static void
emit_open (struct emitter *code, const struct placed_storage *self)
{
  emit_assign (code, self->current, null_pointer_node);
}

/* block = large, large = NULL;
   if (block)
     GC_free (base (block));  */

static void
reset (struct emitter *code, const struct placed_storage *self, int)
{
  tree block = emit_read (code, self->current);
  emit_open (code, self);
  struct emitter release
      = emit_if (code, NE_EXPR, block, null_pointer_node, EVENLY);
  if (tree find_base = helper_function (self->plan->model, HELPER_BASE))
    block = emit_call (&release, find_base, block);
  emit_call (&release, helper_function (self->plan->model, HELPER_RELEASE),
             block);
}

const struct storage_operations early_free_operations
    = { declare, adopt, emit_open, reset, NULL, NULL };
