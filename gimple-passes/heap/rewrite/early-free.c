/* An early free: a register that points to a large block until that dies.  */

#include "heap/rewrite/storage.h"

static void
declare (struct placed_storage *self)
{
  self->early_free = declare_early_free (self->plan->model);
}

static void
adopt (struct placed_storage *self, const struct request *request)
{
  note_large_block (request, &self->early_free);
}

static void
emit_open (struct emitter *code, const struct placed_storage *self)
{
  emit_assign (code, self->early_free.block, null_pointer_node);
}

static void
reset (struct emitter *code, const struct placed_storage *self, int)
{
  emit_early_free (code, &self->early_free);
}

const struct storage_operations early_free_operations
    = { declare, adopt, emit_open, reset, NULL, NULL };
