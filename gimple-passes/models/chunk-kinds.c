/* The kinds of chunk, and the requests that each serves.  */

#include "models/d/druntime.h"

bool
is_scanned_kind (int kind)
{
  return kind != NO_CHUNKS && kind % 2 == 0;
}

bool
is_counted_kind (int kind)
{
  return kind == MALLOC_CHUNKS || kind == NEW_CHUNKS;
}

int
kind_of_same_source (int kind, bool is_scanned)
{
  return kind < D_CHUNKS ? kind : kind - is_scanned_kind (kind) + is_scanned;
}

const char *
source_name (int kind)
{
  static const char *const names[] = { "any", "malloc", "new", "d", "boehm" };
  return names[(kind + 1) / 2];
}

const char *
plain_new (void)
{
  return TYPE_MAIN_VARIANT (size_type_node) == unsigned_type_node ? "_Znwj"
                                                                  : "_Znwm";
}

/* A program may replace each form of new apart from the others, so only the
   blocks of the plain one have chunks.  druntime does not scan a library's
   thread-local data, and so the cache, in a thread that is older than the
   library's loading.  */

int
chunk_kind_for (const struct request *request)
{
  const struct model *model = request->model;
  if (!model->built_in || !may_call_library ())
    return NO_CHUNKS;
  if (model->scope == SCOPE_REMOVABLE)
    return !startswith (model->name, "_Z")           ? MALLOC_CHUNKS
           : strcmp (model->name, plain_new ()) == 0 ? NEW_CHUNKS
                                                     : NO_CHUNKS;
  bool is_scanned = !request->is_plain_data && !request->has_plain_rows;
  if (!targetm.have_tls)
    return NO_CHUNKS;
  if (model->scope == SCOPE_D && can_call_druntime ()
      && !program_has (TRAIT_LIBRARY))
    return D_CHUNKS + is_scanned;
  return startswith (model->name, "GC_") ? BOEHM_CHUNKS + is_scanned
                                         : NO_CHUNKS;
}
