/* Turning template hooks into the C hooks that druntime still has.

     a = _d_newarrayT!int (n);         a = _d_newarrayT (typeid (int[]), n);

     c = _d_arraycatnTX!(...) (a, x);  c = _d_newarrayU (..., a.length + 1);
                                  =>   c[0 .. a.length] = a;
                                       c[a.length] = x;

   Inlined, a template would leave only a call of the collector and stores to
   the block's bookkeeping.  A C hook says what is asked for, and gives a block
   with the same attributes and capacity.  The type information is what the
   instance itself hands to the library.  A type that runs code of its own when
   it is copied or destroyed keeps its template.  */

#include "languages/d/d-passes.h"

/* In a function with more calls than this, only a few are lowered.  What
   follows from each would take GCC more than linear time.  */
#define MAX_CALLS_LOWERED 300

/* How many templates deep the call of the library may be.  */
#define MAX_DEPTH 4

/* A call that is being replaced.  */
struct lowering
{
  gcall *call;
  struct hook_shape shape;
  tree info;               /* Of the class or the array.  */
  struct d_type type;      /* The class, or an element.  */
  struct verdict of_class; /* Whether a class could be described.  */
  struct detour detour;
};

/* Type information.  */

/* The TypeInfo that FUNCTION hands to the library.  Set *IS_ARRAY if that is
   the array's, rather than an element's.  */

static tree
find_type_info (tree function, int depth, bool *is_array)
{
  const cgraph_node *node = cgraph_node::get (function);
  if (!node || !depth || !is_d_template_instance (function))
    return NULL_TREE;
  for (cgraph_edge *edge = node->callees; edge; edge = edge->next_callee)
    {
      const gcall *call = edge->call_stmt;
      const struct model *model = call ? model_of_call (call) : NULL;
      tree info = model && is_collected_allocator (edge->callee->decl)
                      ? role_argument (call, model, ROLE_ARRAY)
                      : NULL_TREE;
      *is_array = info;
      if (!info && model && is_collected_allocator (edge->callee->decl)
          && role_argument (call, model, ROLE_BITS))
        info = gimple_call_arg (call, 2);
      if (!info)
        info = find_type_info (edge->callee->ultimate_alias_target ()->decl,
                               depth - 1, is_array);
      if (info && TREE_CODE (info) == ADDR_EXPR
          && is_gimple_ip_invariant (info))
        return info;
    }
  return NULL_TREE;
}

static bool
describe_array (struct lowering *self)
{
  bool is_array;
  tree info
      = find_type_info (instance_called_by (self->call), MAX_DEPTH, &is_array);
  if (!info || !allows (describe_d_element (info, is_array, &self->type))
      || self->type.has_finalizer || self->type.has_postblit
      || !find_shape (instance_called_by (self->call), &self->shape))
    return false;
  self->info = is_array ? info : derived_type_info (ARRAY_INFO_VTABLE, info);
  return true;
}

/* Pieces of code.  */

static struct emitter *
start (struct lowering *self)
{
  self->detour = detour_around (self->call);
  return &self->detour.code;
}

static void
finish (struct lowering *self, tree result)
{
  if (self->detour.result)
    emit_assign (&self->detour.code, self->detour.result, result);
}

static tree
argument (const struct lowering *self, unsigned index)
{
  return gimple_call_arg (self->call, index);
}

static tree
result_type (const struct lowering *self)
{
  return gimple_call_return_type (self->call);
}

static const char *
initializing_hook (const struct lowering *self)
{
  return self->type.image.constant || self->type.image.variable
             ? "_d_newarrayiT"
             : "_d_newarrayT";
}

static tree
emit_bytes (struct emitter *code, const struct lowering *self, tree count)
{
  return emit_times (code, size_int (self->type.size), count);
}

/* New objects and arrays.  */

/* The template has every object scanned, which keeps its monitor alive too.
   _d_newclass would take the ClassInfo's word that there is no need.  */

static tree
emit_scanned_object (struct emitter *code, const struct lowering *self,
                     tree info)
{
  tree size = build_int_cst (size_type_node, self->type.size);
  tree object = emit_runtime_call (
      code, self->call, "gc_malloc", result_type (self),
      { size, build_zero_cst (unsigned_type_node), info });
  emit_d_image (code, &self->type.image, info, object);
  return object;
}

static bool
lower_class (struct lowering *self)
{
  bool is_array;
  tree info = find_type_info (instance_called_by (self->call), 1, &is_array);
  if (!info)
    return false;
  self->of_class = describe_d_class (info, &self->type);
  if (!allows (self->of_class) || self->type.has_finalizer)
    return false;
  struct emitter *code = start (self);
  finish (self, self->type.is_plain_data
                    ? emit_scanned_object (code, self, info)
                    : emit_runtime_call (code, self->call, "_d_newclass",
                                         result_type (self), { info }));
  return true;
}

static bool
lower_array (struct lowering *self)
{
  if (!describe_array (self))
    return false;
  const char *name
      = is_runtime_template (instance_called_by (self->call), "_d_newarrayU")
            ? "_d_newarrayU"
            : initializing_hook (self);
  finish (self, emit_runtime_call (start (self), self->call, name,
                                   result_type (self),
                                   { self->info, argument (self, 0) }));
  return true;
}

/* Only a matrix of two dimensions is spelled out.  One with no rows is not
   null.  */

static bool
lower_matrix (struct lowering *self)
{
  tree type = result_type (self);
  if (!describe_array (self) || self->shape.depth != 2)
    return false;
  struct emitter *code = start (self);

  tree lengths = emit_read (code, slice_pointer (argument (self, 0)));
  tree rows = emit_read (code, memory_at (size_type_node, lengths, 0));
  tree columns
      = emit_read (code, memory_at (size_type_node, lengths, WORD_BYTES));

  tree matrix
      = emit_runtime_call (code, self->call, "_d_newarrayT", type,
                           { derived_type_info (ARRAY_INFO_VTABLE, self->info),
                             emit_max (code, rows, size_one_node) });
  emit_assign (code, slice_length (matrix), rows);
  tree first = emit_read (code, slice_pointer (matrix)),
       step = size_int (SLICE_BYTES);
  struct counted_loop loop
      = emit_loop (code, emit_convert (code, sizetype, rows), size_one_node);
  tree row
      = emit_runtime_call (&loop.body, self->call, initializing_hook (self),
                           record_of_words (2), { self->info, columns });
  emit_assign (
      &loop.body,
      memory_at (TREE_TYPE (row),
                 emit_offset (&loop.body, first,
                              emit_times (&loop.body, loop.offset, step)),
                 0),
      row);
  finish (self, matrix);
  return true;
}

/* Appending.  */

static bool
lower_append (struct lowering *self)
{
  if (!POINTER_TYPE_P (result_type (self)) || !describe_array (self))
    return false;
  struct emitter *code = start (self);
  tree slice = argument (self, 0), more = argument (self, 1);
  tree from = is_aggregate (more) ? emit_read (code, slice_pointer (more))
                                  : NULL_TREE;
  tree count = from ? emit_read (code, slice_length (more)) : more;
  tree length = emit_length_at (code, slice);
  emit_runtime_call (code, self->call, "_d_arrayappendcTX",
                     record_of_words (2), { self->info, slice, count });
  if (from)
    emit_memmove (code,
                  emit_offset (code,
                               emit_read (code, memory_at (ptr_type_node,
                                                           slice, WORD_BYTES)),
                               emit_bytes (code, self, length)),
                  from, emit_bytes (code, self, count));
  finish (self, slice);
  return true;
}

/* Concatenation.  */

/* Some elements to be joined: COUNT of them at POINTER, or else VALUE.  */
struct joined
{
  tree count, pointer, value;
};

static struct joined
emit_part (struct emitter *code, const struct lowering *self, unsigned index)
{
  bool is_reference = self->shape.references >> index & 1;
  tree operand = argument (self, index);
  if (!(self->shape.arrays >> index & 1))
    return { size_one_node, is_reference ? operand : NULL_TREE, operand };
  tree slice
      = is_reference ? memory_at (record_of_words (2), operand, 0) : operand;
  return { emit_read (code, slice_length (slice)),
           emit_read (code, slice_pointer (slice)), NULL_TREE };
}

static bool
lower_concatenation (struct lowering *self)
{
  if (!describe_array (self) || self->shape.unit != self->type.size)
    return false;
  struct emitter *code = start (self);
  auto_vec<struct joined, 4> parts;
  tree total = build_zero_cst (size_type_node);
  for (unsigned i = 0; i < gimple_call_num_args (self->call); i++)
    total = emit_plus (code, total,
                       parts.safe_push (emit_part (code, self, i))->count);
  tree array = emit_runtime_call (code, self->call, "_d_newarrayU",
                                  result_type (self), { self->info, total });
  tree next = emit_read (code, slice_pointer (array));
  for (struct joined part : parts)
    {
      tree bytes = emit_bytes (code, self, part.count);
      if (part.pointer)
        emit_memmove (code, next, part.pointer, bytes);
      else
        emit_assign (code, memory_at (TREE_TYPE (part.value), next, 0),
                     part.value);
      next = emit_offset (code, next, bytes);
    }
  finish (self, array);
  return true;
}

static const struct hook
{
  const char *name;
  bool (*lower) (struct lowering *self);
} hooks[] = {
  { "_d_newclassT", lower_class },
  { "_d_newarrayT", lower_array },
  { "_d_newarrayU", lower_array },
  { "_d_newarraymTX", lower_matrix },
  { "_d_arrayappendcTX", lower_append },
  { "_d_arrayappendT", lower_append },
  { "_d_arraycatnTX", lower_concatenation },
};

/* Before GDC 13 the compiler calls none of them, and they differ.  A profile
   must show that they run, since their callers do.  */

static const struct hook *
hook_for (tree function)
{
  if (GCC_MAJOR >= 13 && !profile_arc_flag && can_call_druntime ())
    for (const struct hook &hook : hooks)
      if (is_runtime_template (function, hook.name))
        return &hook;
  return NULL;
}

void
note_hook_shape (void)
{
  const struct hook *hook = hook_for (current_function_decl);
  if (hook && hook->lower != lower_class)
    note_array_shape (hook->lower == lower_concatenation);
}

void
hold_template_hook (void)
{
  const struct subject subject = function_subject ("hook");
  if (hook_for (current_function_decl)
      && allows (ask_gate (&subject, TRANSFORM_EXPOSE)))
    DECL_UNINLINABLE (current_function_decl) = true;
}

static bool
lower_call (gcall *call)
{
  const struct hook *hook = hook_for (instance_called_by (call));
  if (!hook)
    return false;
  const struct subject subject = block_subject (call, hook->name, -1);
  struct lowering self = {};
  self.call = call;
  self.of_class = allowed ();
  bool is_lowered
      = allows (ask_gate (&subject, TRANSFORM_EXPOSE)) && hook->lower (&self);
  if (is_lowered)
    remark_done (&subject, TRANSFORM_EXPOSE, "has its type made known");
  else if (!allows (self.of_class))
    remark_missed (&subject, STAYS_ON_THE_HEAP, self.of_class);
  else if (self.type.has_finalizer || self.type.has_postblit)
    remark_missed (&subject, STAYS_ON_THE_HEAP,
                   refused (self.type.has_finalizer ? REASON_FINALIZER
                                                    : REASON_COPY_HOOK));
  return is_lowered;
}

/* The template for an item names no type, and is simply inlined.  Unless the
   item has a destructor, it has no use for the size of its block.  */

static bool
simplify_item_block (gcall *call)
{
  struct request request;
  if (!is_runtime_call (call, "gc_qalloc", 3) || !gimple_call_lhs (call)
      || !describe_request (call, &request) || !allows (request.verdict))
    return false;
  const struct subject subject = request_subject (&request);
  if (!allows (ask_gate (&subject, TRANSFORM_EXPOSE)))
    return false;
  struct detour detour = detour_around (call);
  tree size = gimple_call_arg (call, 0);
  tree block = emit_runtime_call (
      &detour.code, call, "gc_malloc", ptr_type_node,
      { size, gimple_call_arg (call, 1), gimple_call_arg (call, 2) });
  emit_result (&detour, &request, block, { size, size, size });
  remark_done (&subject, TRANSFORM_EXPOSE, "has its size made known");
  return true;
}

int
lower_template_hooks (void)
{
  int calls = 0;
  FOR_EACH_CALL (call, cfun)
    calls += call != NULL;
  return (calls > MAX_CALLS_LOWERED ? expand_calls : rewrite_calls) (
      is_runtime_template (current_function_decl, "_d_newitemT")
          ? simplify_item_block
          : lower_call);
}
