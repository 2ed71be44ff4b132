/* Telling GCC what is known about a new D object.

       a = _d_newarrayT (&info, n);      t = _d_newarrayT (&info, n);
                                     =>  a.length = n;
                                         a.ptr = t.ptr;

       p = _d_newclass (&C.__Class);     p = _d_newclass (&C.__Class);
                                     =>  p->__vptr = &C.__vtbl;

   Both only restate what the runtime has done, so they are safe whether or not
   the object escapes.  With the length, GCC drops bounds checks.  With the
   table, it resolves virtual calls in time to inline them.  */

#include "heap/passes.h"

#include "runtime/allocation.h"
#include "runtime/initializers.h"
#include "support/emitter.h"

#define MAX_IMAGE_FIELDS 256

/* The name of the temporary T above.  */
#define RAW_SLICE "memopt.slice"

static bool
is_raw_slice (tree lhs)
{
  return VAR_P (lhs) && DECL_NAME (lhs)
         && id_equal (DECL_NAME (lhs), RAW_SLICE);
}

static bool
expose_length (const struct allocation *allocation)
{
  gcall *call = allocation->call;
  tree lhs = gimple_call_lhs (call);
  tree count = allocation_argument (allocation, ROLE_COUNT);
  if (!count || !VAR_P (lhs) || is_raw_slice (lhs) || TREE_THIS_VOLATILE (lhs))
    return false;
  tree raw = create_tmp_var (TREE_TYPE (lhs));
  DECL_NAME (raw) = get_identifier (RAW_SLICE);
  gimple_call_set_lhs (call, raw);
  update_stmt (call);
  struct emitter code = emitter_after (call);
  tree pointer = emit_read (&code, part_of (ptr_type_node, raw, WORD_BYTES));
  emit_assign (&code, part_of (size_type_node, lhs, 0), count);
  emit_assign (&code, part_of (ptr_type_node, lhs, WORD_BYTES), pointer);
  return true;
}

static bool
expose_vtable (const struct allocation *allocation)
{
  tree object = gimple_call_lhs (allocation->call);
  auto_vec<struct initial_field> image;
  if (allocation->refusal || TREE_CODE (object) != SSA_NAME
      || !read_initializer (allocation->image.variable, &image,
                            MAX_IMAGE_FIELDS))
    return false;
  HOST_WIDE_INT offset;
  tree address = initial_value_at (image, 0);
  tree table = address ? addressed_decl (address, &offset) : NULL_TREE;
  if (!table || offset != 0 || !is_d_vtable (table) || !can_refer_to (table))
    return false;
  struct emitter code = emitter_after (allocation->call);
  emit_assign (&code, memory_at (ptr_type_node, object, 0),
               build_fold_addr_expr (table));
  return true;
}

static bool
expose (const struct allocation *allocation)
{
  struct subject subject = allocation_subject (allocation);
  const struct allocator *allocator = &allocation->model->allocator;
  if (!gimple_call_lhs (allocation->call) || allocator->kind != ALLOCATOR_NEW
      || refusal_by_settings (&subject, TRANSFORM_EXPOSE))
    return false;
  if (allocator->result == RESULT_SLICE)
    return expose_length (allocation);
  return allocation_argument (allocation, ROLE_CLASS)
         && allocator->fill == FILL_INIT && expose_vtable (allocation);
}

bool
expose_new_objects (void)
{
  auto_vec<struct allocation> allocations;
  find_allocations (&allocations);
  int exposed = 0;
  for (const struct allocation &allocation : allocations)
    exposed += expose (&allocation);
  statistics_counter_event (cfun, transformation_name (TRANSFORM_EXPOSE),
                            exposed);
  if (exposed)
    finish_rewriting ();
  return exposed;
}
