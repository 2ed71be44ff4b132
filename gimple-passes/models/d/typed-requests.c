/* From a TypeInfo or attribute bits to the size and contents of a block.  */

#include "models/d/druntime.h"

/* The most slices of a concatenation that are worth counting.  */
#define MAX_LIKELY_PARTS 6

bool
is_typed (const struct request *request)
{
  return request_argument (request, ROLE_CLASS)
         || request_argument (request, ROLE_ITEM)
         || request_argument (request, ROLE_ARRAY);
}

static struct verdict
describe_type (const struct request *request, struct d_type *type)
{
  if (tree info = request_argument (request, ROLE_CLASS))
    return describe_d_class (info, type);
  if (tree info = request_argument (request, ROLE_ITEM))
    return describe_d_element (info, 0, type);
  return describe_d_element (request_argument (request, ROLE_ARRAY),
                             request->has_rows ? 2 : 1, type);
}

static bool
copies_elements (const struct request *request)
{
  return request->model->allocator.kind == ALLOCATOR_GROW
         || request_argument (request, ROLE_FIRST)
         || request_argument (request, ROLE_PARTS);
}

/* How many elements the slice ARRAY seems to have at CALL, or 0.  The front
   end sets its length just before.  */

static int
likely_length (gcall *call, tree array)
{
  gimple_stmt_iterator i = gsi_for_stmt (call);
  for (gsi_prev_nondebug (&i);
       !gsi_end_p (i) && !is_gimple_call (gsi_stmt (i));
       gsi_prev_nondebug (&i))
    if (gimple_assign_single_p (gsi_stmt (i))
        && get_base_address (gimple_assign_lhs (gsi_stmt (i))) == array)
      {
        tree value = gimple_assign_rhs1 (gsi_stmt (i));
        if (tree_fits_uhwi_p (value)
            && tree_to_uhwi (value) <= MAX_LIKELY_PARTS)
          return tree_to_uhwi (value);
      }
  return 0;
}

static void
apply_type (struct request *request, const struct d_type *type)
{
  request->count = request_argument (request, ROLE_ARRAY)
                       ? request_argument (request, ROLE_COUNT)
                       : size_one_node;
  if (tree parts = request_argument (request, ROLE_PARTS))
    request->likely_parts = likely_length (request->call, parts);
  request->unit = type->size;
  /* A TypeInfo may state too little.  */
  request->align = MAX (
      type->align ? type->align : alignment_by_size (type->size), BLOCK_ALIGN);
  request->is_plain_data = type->is_plain_data && !request->has_rows;
  request->has_plain_rows = type->is_plain_data && request->has_rows;
  request->image = type->image;
  if (request->fill == FILL_INIT && !type->image.constant
      && !type->image.variable)
    request->fill = FILL_ZERO;
}

static struct verdict
describe_typed (struct request *request)
{
  struct d_type type;
  request->has_rows = request_argument (request, ROLE_LENGTHS);
  struct verdict verdict = describe_type (request, &type);
  if (!allows (verdict))
    return verdict;
  /* A class's image can also be found through its ClassInfo.  */
  if (type.image.variable && !can_refer_to (type.image.variable)
      && !request_argument (request, ROLE_CLASS))
    return refused (REASON_UNSEEN_TYPE);
  request->has_known_type = true;
  /* Other storage has other capacities.  */
  if (request->model->allocator.result == RESULT_CAPACITY
      && gimple_call_lhs (request->call))
    return refused (REASON_CAPACITY);
  if (type.has_finalizer)
    return refused (REASON_FINALIZER);
  if (type.has_postblit && copies_elements (request))
    return refused (REASON_COPY_HOOK);
  apply_type (request, &type);
  return allowed ();
}

/* An appendable block is left alone, since its owner means to grow it in
   place.  */

static struct verdict
describe_attribute_bits (struct request *request)
{
  tree bits = request_argument (request, ROLE_BITS);
  if (!bits)
    return allowed ();
  if (!tree_fits_uhwi_p (bits))
    return refused (REASON_UNKNOWN_KIND);
  request->is_plain_data = tree_to_uhwi (bits) & BIT_NO_SCAN;
  if (tree_to_uhwi (bits) & (BIT_FINALIZE | BIT_STRUCT_FINALIZE))
    return refused (REASON_FINALIZER);
  return refused_if (tree_to_uhwi (bits)
                         & ~(BIT_NO_SCAN | BIT_NO_MOVE | BIT_NO_INTERIOR),
                     REASON_UNKNOWN_KIND);
}

struct verdict
describe_d_request (struct request *request)
{
  if (request->model->scope == SCOPE_D && !is_druntime_known ())
    return refused (REASON_UNKNOWN_RUNTIME);
  if (request->model->scope == SCOPE_D && catches_failure_of (request->call))
    return refused (REASON_CAUGHT);
  return is_typed (request) ? describe_typed (request)
                            : describe_attribute_bits (request);
}
