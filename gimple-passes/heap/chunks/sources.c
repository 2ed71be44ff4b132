/* Each source has two kinds of chunk: the plain one, and then the scanned one.
 */

#include "heap/chunks/sources.h"

#include "ir/environment.h"
#include "heap/rewrite/helpers.h"
#include "models/request.h"

static vec<const struct chunk_source *> sources;

void
add_chunk_source (const struct chunk_source *source)
{
  sources.safe_push (source);
}

const struct chunk_source *
source_of_kind (int kind)
{
  return kind == NO_CHUNKS ? NULL : sources[(kind - 1) / 2];
}

bool
is_scanned_kind (int kind)
{
  return kind != NO_CHUNKS && kind % 2 == 0;
}

bool
is_counted_kind (int kind)
{
  return kind != NO_CHUNKS && source_of_kind (kind)->emit_free;
}

int
kind_of_same_source (int kind, bool is_scanned)
{
  return kind == NO_CHUNKS || is_counted_kind (kind)
             ? kind
             : kind - is_scanned_kind (kind) + is_scanned;
}

int
chunk_kind_for (const struct request *request)
{
  if (!request->model->built_in || !may_call_library ())
    return NO_CHUNKS;
  for (unsigned i = 0; i < sources.length (); i++)
    if (sources[i]->serves (request)
        && (sources[i]->emit_free || targetm.have_tls))
      return kind_of_same_source (1 + 2 * i, !request->is_plain_data
                                                 && !request->has_plain_rows);
  return NO_CHUNKS;
}

tree
emit_new_memory (struct emitter *code, int kind, tree bytes, bool is_scanned,
                 basic_block refused)
{
  tree memory
      = source_of_kind (kind)->emit_memory (code, bytes, is_scanned, refused);
  emit_jump_if (code, EQ_EXPR, memory, null_pointer_node, refused,
                profile_probability::very_unlikely ());
  return memory;
}

tree
emit_linked (struct emitter *code, const char *name, tree type,
             basic_block missing)
{
  tree function = weak_reference (name, type);
  emit_jump_if (code, EQ_EXPR, build_fold_addr_expr (function),
                null_pointer_node, missing,
                profile_probability::very_unlikely ());
  return function;
}

tree
allocator_type (void)
{
  return build_function_type_list (ptr_type_node, size_type_node, NULL_TREE);
}

tree
deallocator_type (void)
{
  return build_function_type_list (void_type_node, ptr_type_node, NULL_TREE);
}
