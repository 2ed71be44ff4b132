/* Telling GCC what is known about a new D object.

       a = _d_newarrayT (&info, n);      t = _d_newarrayT (&info, n);
                                     =>  a.length = n;
                                         a.ptr = t.ptr;

       p = _d_newclass (&C.__Class);     p = _d_newclass (&C.__Class);
                                     =>  p->__vptr = &C.__vtbl;

   a.length = n;                 =>  _d_arraysetlengthT (&info, n, &a);

   The last is a call of a template of druntime that may not be inlined, and
   that would hide the array.  The others only restate what the runtime has
   done, so they are safe whether or not the object escapes.  With the length,
   GCC drops bounds checks.  With the table, it resolves virtual calls in time
   to inline them.  */

#include "languages/d/d-passes.h"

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
expose_length (const struct request *request)
{
  gcall *call = request->call;
  tree lhs = gimple_call_lhs (call);
  tree count = request_argument (request, ROLE_COUNT);
  /* Elements of an unseen type may have no size, and the length is then 0.  */
  if (!request->has_known_type)
    return false;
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
expose_vtable (const struct request *request)
{
  tree object = gimple_call_lhs (request->call);
  auto_vec<struct initial_field> image;
  if (!allows (request->verdict) || TREE_CODE (object) != SSA_NAME
      || !read_initializer (request->image.variable, &image, MAX_IMAGE_FIELDS))
    return false;
  HOST_WIDE_INT offset;
  tree address = initial_value_at (image, 0);
  tree table = address ? addressed_decl (address, &offset) : NULL_TREE;
  if (!table || offset != 0 || !is_d_vtable (table) || !can_refer_to (table))
    return false;
  struct emitter code = emitter_after (request->call);
  emit_assign (&code, memory_at (ptr_type_node, object, 0),
               build_fold_addr_expr (table));
  return true;
}

static bool
expose (const struct request *request)
{
  struct subject subject = request_subject (request);
  const struct allocator *allocator = &request->model->allocator;
  if (!gimple_call_lhs (request->call) || allocator->kind != ALLOCATOR_NEW
      || !allows (ask_gate (&subject, TRANSFORM_EXPOSE)))
    return false;
  bool is_array = allocator->result == RESULT_SLICE;
  if (is_array
          ? !expose_length (request)
          : !request_argument (request, ROLE_CLASS)
                || allocator->fill != FILL_INIT || !expose_vtable (request))
    return false;
  remark_done (&subject, TRANSFORM_EXPOSE,
               is_array ? "has its length made known"
                        : "has its class made known");
  return true;
}

/* If FUNCTION is druntime's template for "a.length = n", return the call that
   it hands its work to.  */

static const gcall *
forwarded_growth (tree function)
{
  cgraph_node *node = function ? cgraph_node::get (function) : NULL;
  if (!node || !is_runtime_template (function, "_d_arraysetlengthT")
      || !node->has_gimple_body_p () || !node->callees
      || node->callees->next_callee || node->indirect_calls)
    return NULL;
  const gcall *call = node->callees->call_stmt;
  const struct model *model = call ? model_of_call (call) : NULL;
  return model && role_argument (call, model, ROLE_LENGTH)
                 && is_gimple_min_invariant (
                     role_argument (call, model, ROLE_ARRAY))
             ? call
             : NULL;
}

static bool
expose_growth (gcall *call)
{
  const gcall *inner = forwarded_growth (instance_called_by (call));
  if (!inner || gimple_call_num_args (call) != 2 || gimple_call_lhs (call))
    return false;
  const struct model *model = model_of_call (inner);
  struct subject subject = block_subject (call, model->name, -1);
  if (!allows (ask_gate (&subject, TRANSFORM_EXPOSE)))
    return false;

  auto_vec<tree, 3> arguments;
  for (int i = 0; i < model->parameter_count; i++)
    arguments.safe_push (i == model->allocator.roles[ROLE_BLOCK]
                             ? gimple_call_arg (call, 0)
                         : i == model->allocator.roles[ROLE_LENGTH]
                             ? gimple_call_arg (call, 1)
                             : unshare_expr_without_location (
                                 role_argument (inner, model, ROLE_ARRAY)));
  gcall *direct
      = gimple_build_call_vec (gimple_call_fndecl (inner), arguments);
  gimple_move_vops (direct, call);
  gimple_stmt_iterator place = gsi_for_stmt (call);
  gsi_replace (&place, direct, true);
  remark_done (&subject, TRANSFORM_EXPOSE, "has its array made known");
  return true;
}

void
expose_new_objects (void)
{
  int exposed = 0;
  auto_vec<gcall *> calls;
  FOR_EACH_CALL (call, cfun)
    calls.safe_push (call);
  for (gcall *call : calls)
    exposed += expose_growth (call);
  auto_vec<struct request> requests;
  find_requests (&requests);
  for (const struct request &request : requests)
    exposed += expose (&request);

  if (exposed)
    finish_rewriting ();
}
