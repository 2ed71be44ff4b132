/* The hooks for Boehm's collector, and for Guile, which is built on it.  */

#include "runtime/runtimes.h"

#include "runtime/request.h"
#include "runtime/traits.h"

/* Its kinds of object.  The others can have callbacks, or are roots.  */
enum
{
  KIND_POINTER_FREE = 0,
  KIND_NORMAL = 1
};

static unsigned
traits_shown_by (const cgraph_node *node)
{
  const char *name = linker_name (node->decl);
  return startswith (name, "scm_") << TRAIT_CONTINUATIONS
         | startswith (name, "GC_") << TRAIT_COLLECTED_MALLOC;
}

static const char *
collected_allocator (void)
{
  return "GC_malloc";
}

static struct verdict
describe (struct request *request)
{
  tree kind = request_argument (request, ROLE_KIND);
  if (!kind)
    return allowed ();
  if (!tree_fits_uhwi_p (kind) || tree_to_uhwi (kind) > KIND_NORMAL)
    return refused (REASON_UNKNOWN_KIND);
  request->is_plain_data = tree_to_uhwi (kind) == KIND_POINTER_FREE;
  request->fill = request->is_plain_data ? FILL_NONE : FILL_ZERO;
  return allowed ();
}

void
set_up_boehm (struct runtime *runtime)
{
  runtime->traits_shown_by = traits_shown_by;
  runtime->collected_allocator = collected_allocator;
  runtime->describe = describe;
}
