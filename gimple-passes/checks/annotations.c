/* From model files to attributes.  */

#include "checks/checks.h"

/* An allocator that was inlined in one place and modelled in another would be
   half left out.  */

static bool
is_users_allocator (tree function)
{
  const struct model *model = model_of_function (function);
  return manages_blocks (model) && !model->built_in;
}

void
apply_annotations (void)
{
  tree function = current_function_decl;
  const struct model *line = annotations_of (function);
  if (line && line->leave_alone)
    add_attribute (function, LEAVE_ALONE_ATTRIBUTE, NULL_TREE);
  if (line && line->no_heap)
    add_attribute (function, NO_HEAP_ATTRIBUTE, NULL_TREE);
  bool is_allocator = !is_idle () && is_users_allocator (function);
  if (!is_allocator && !has_attribute (function, LEAVE_ALONE_ATTRIBUTE)
      && !has_attribute (function, NO_HEAP_ATTRIBUTE))
    return;
  if (has_attribute (function, "always_inline"))
    {
      if (!is_allocator || model_by_attributes (function))
        error_at (DECL_SOURCE_LOCATION (function),
                  "memopt: what is said of %qD would be lost, since it is "
                  "always inlined",
                  function);
      return;
    }
  DECL_UNINLINABLE (function) = true;
  for (const char *name : { "noinline", "noclone", "no_icf" })
    add_attribute (function, name, NULL_TREE);
}
