/* Each runtime has two kinds of chunk: the plain one, and then the scanned
 * one.  */

#include "runtime/chunk-sources.h"

#include "ir/functions.h"
#include "runtime/environment.h"
#include "runtime/helpers.h"
#include "runtime/request.h"

#include "varasm.h"

int
chunk_kind_count (void)
{
  return 1 + 2 * all_runtimes ().length ();
}

const struct chunk_source *
source_of_kind (int kind)
{
  const struct chunk_source *source
      = kind == NO_CHUNKS ? NULL : all_runtimes ()[(kind - 1) / 2]->chunks;
  return source && (source->emit_collections || !is_scanned_kind (kind))
             ? source
             : NULL;
}

bool
is_scanned_kind (int kind)
{
  return kind != NO_CHUNKS && kind % 2 == 0;
}

int
chunk_kind_for (const struct request *request)
{
  if (!request->model->built_in || !may_call_library () || !targetm.have_tls
      || !HAVE_COMDAT_GROUP || !has_atomic_words ())
    return NO_CHUNKS;
  for (int kind = 1; kind < chunk_kind_count (); kind += 2)
    if (source_of_kind (kind) && source_of_kind (kind)->serves (request))
      return kind + (source_of_kind (kind + 1) && !request->is_plain_data);
  return NO_CHUNKS;
}

int
common_chunk_kind (int a, int b)
{
  return source_of_kind (a) == source_of_kind (b) ? MAX (a, b) : NO_CHUNKS;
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
