/* A slot: a variable that holds one object at a time.  GCC can scalarize it.
 */

#include "heap/rewrite/storage.h"

static tree
take (struct emitter *, const struct space *space, struct block_request,
      basic_block)
{
  return build_fold_addr_expr (
      ((const struct placed_storage *)space)->variable);
}

static void
declare (struct placed_storage *self)
{
  self->variable = declare_storage (self->plan, SLOT_NAME);
  self->space = { largest_stack_object (),
                  DECL_SIZE_UNIT (self->variable),
                  false,
                  take,
                  NULL,
                  NULL,
                  NULL };
}

static void
reset (struct emitter *code, const struct placed_storage *self, int)
{
  emit_overwrite (code, self->plan, self->variable, size_zero_node,
                  DECL_SIZE_UNIT (self->variable));
}

const struct storage_operations slot_operations
    = { declare, NULL, NULL, reset, emit_end_of_life, NULL };
