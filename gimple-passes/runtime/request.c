/* From a call and its model to the size, alignment and first contents of a
   block.  */

#include "runtime/request.h"

#include "runtime/environment.h"
#include "ir/initializers.h"
#include "runtime/removable.h"

/* Boehm refuses to align to more than a page.  */
#define MAX_ALIGN 4096

/* The most slices of a concatenation that are worth counting.  */
#define MAX_LIKELY_PARTS 6

/* Boehm's object kinds.  The others can have callbacks, or are roots.  */
enum
{
  KIND_POINTER_FREE = 0,
  KIND_NORMAL = 1
};

/* druntime's attribute bits.  An appendable block is left alone, since its
   owner means to grow it in place.  */
enum
{
  BIT_FINALIZE = 0x1,
  BIT_NO_SCAN = 0x2,
  BIT_NO_MOVE = 0x4,
  BIT_NO_INTERIOR = 0x10,
  BIT_STRUCT_FINALIZE = 0x20
};

tree
request_argument (const struct request *request, enum role role)
{
  return role_argument (request->call, request->model, role);
}

bool
request_has (const struct request *request, enum allocator_flag flag)
{
  return request->model->allocator.flags & flag;
}

/* The alignment that a type of SIZE bytes may have, and that druntime's size
   classes then happen to give it.  A TypeInfo may state too little.  */

static unsigned
alignment_by_size (HOST_WIDE_INT size)
{
  return MAX (MIN (least_bit_hwi (size), MAX_ALIGN), BLOCK_ALIGN);
}

static enum reason
describe_type (const struct request *request, struct d_type *type)
{
  if (tree info = request_argument (request, ROLE_CLASS))
    return describe_d_class (info, type);
  if (tree info = request_argument (request, ROLE_ITEM))
    return describe_d_item (info, type);
  int depth = request_argument (request, ROLE_LENGTHS) ? 2 : 1;
  return describe_d_element (request_argument (request, ROLE_ARRAY), depth,
                             type);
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

static enum reason
describe_typed (struct request *request)
{
  struct d_type type;
  if (enum reason refusal = describe_type (request, &type))
    return refusal;
  /* A class's image can also be found through its ClassInfo.  */
  if (type.image.variable && !can_refer_to (type.image.variable)
      && !request_argument (request, ROLE_CLASS))
    return REASON_UNSEEN_TYPE;
  if (type.has_finalizer)
    return REASON_FINALIZER;
  if (type.has_postblit && copies_elements (request))
    return REASON_COPY_HOOK;
  request->count = request_argument (request, ROLE_ARRAY)
                       ? request_argument (request, ROLE_COUNT)
                       : size_one_node;
  if (tree parts = request_argument (request, ROLE_PARTS))
    request->likely_parts = likely_length (request->call, parts);
  request->unit = type.size;
  request->align = MAX (
      type.align ? type.align : alignment_by_size (type.size), BLOCK_ALIGN);
  request->is_plain_data
      = type.is_plain_data && !request_argument (request, ROLE_LENGTHS);
  request->image = type.image;
  if (request->fill == FILL_INIT && !type.image.constant
      && !type.image.variable)
    request->fill = FILL_ZERO;
  return REASON_NONE;
}

static enum reason
apply_kind (struct request *request, tree kind)
{
  if (!tree_fits_uhwi_p (kind) || tree_to_uhwi (kind) > KIND_NORMAL)
    return REASON_UNKNOWN_KIND;
  request->is_plain_data = tree_to_uhwi (kind) == KIND_POINTER_FREE;
  request->fill = request->is_plain_data ? FILL_NONE : FILL_ZERO;
  return REASON_NONE;
}

static enum reason
apply_bits (struct request *request, tree bits)
{
  if (!tree_fits_uhwi_p (bits))
    return REASON_UNKNOWN_KIND;
  request->is_plain_data = tree_to_uhwi (bits) & BIT_NO_SCAN;
  if (tree_to_uhwi (bits) & (BIT_FINALIZE | BIT_STRUCT_FINALIZE))
    return REASON_FINALIZER;
  return tree_to_uhwi (bits) & ~(BIT_NO_SCAN | BIT_NO_MOVE | BIT_NO_INTERIOR)
             ? REASON_UNKNOWN_KIND
             : REASON_NONE;
}

static enum reason
apply_alignment (struct request *request, tree align)
{
  if (!integer_pow2p (align) || compare_tree_int (align, MAX_ALIGN) > 0)
    return REASON_UNKNOWN_ALIGNMENT;
  request->align = MAX (tree_to_uhwi (align), request->align);
  return REASON_NONE;
}

static enum reason
describe_untyped (struct request *request)
{
  if (!request_argument (request, ROLE_STRING))
    request->count = request_argument (request, ROLE_SIZE);
  request->factor = request_argument (request, ROLE_COUNT);
  if (request_has (request, ALLOCATOR_ALIGNS_TO_SIZE)
      && constant_size (request) > 0)
    request->align = alignment_by_size (constant_size (request));
  request->is_plain_data = request_has (request, ALLOCATOR_POINTER_FREE);
  enum reason refusal = REASON_NONE;
  if (unsigned promised = alignment_of_new (request->call))
    refusal = apply_alignment (request, size_int (promised));
  if (tree kind = request_argument (request, ROLE_KIND))
    refusal = apply_kind (request, kind);
  if (tree bits = request_argument (request, ROLE_BITS))
    refusal = refusal ? refusal : apply_bits (request, bits);
  if (tree align = request_argument (request, ROLE_ALIGN))
    refusal = refusal ? refusal : apply_alignment (request, align);
  return refusal;
}

/* Whether doing the work of REQUEST takes memset, memmove or strlen.  */

static bool
needs_library (const struct request *request)
{
  const struct allocator *allocator = &request->model->allocator;
  return request->fill != FILL_NONE || !request->count
         || allocator->kind != ALLOCATOR_NEW
         || allocator->result == RESULT_BLOCK;
}

bool
describe_request (gcall *call, struct request *request)
{
  const struct model *model = model_of_call (call);
  if (!model || model->allocator.kind == ALLOCATOR_NONE)
    return false;
  *request = {};
  request->call = call;
  request->model = model;
  request->unit = 1;
  request->align = BLOCK_ALIGN;
  request->fill = model->allocator.fill;
  bool typed = request_argument (request, ROLE_CLASS)
               || request_argument (request, ROLE_ITEM)
               || request_argument (request, ROLE_ARRAY);
  request->refusal
      = typed ? describe_typed (request) : describe_untyped (request);
  if (model->scope == SCOPE_REMOVABLE && !request->refusal)
    request->refusal = reason_to_keep_call (call);
  if (!request->refusal && needs_library (request) && !may_call_library ())
    request->refusal = REASON_FREESTANDING;
  return true;
}

void
find_requests (vec<struct request> *requests)
{
  struct request request;
  FOR_EACH_STATEMENT (i, cfun)
    if (is_gimple_call (gsi_stmt (i))
        && describe_request (as_a<gcall *> (gsi_stmt (i)), &request))
      requests->safe_push (request);
}

/* SIZE times FACTOR, with the conventions of constant_size.  */

static HOST_WIDE_INT
multiply_size (HOST_WIDE_INT size, tree factor)
{
  if (size < 0 || !factor || TREE_CODE (factor) != INTEGER_CST)
    return -1;
  if (!tree_fits_shwi_p (factor) || tree_int_cst_sgn (factor) < 0
      || __builtin_mul_overflow (size, tree_to_shwi (factor), &size))
    return HOST_WIDE_INT_MAX;
  return size;
}

HOST_WIDE_INT
constant_size (const struct request *request)
{
  if (request->model->allocator.kind == ALLOCATOR_GROW)
    return -1;
  HOST_WIDE_INT size = multiply_size (request->unit, request->count);
  return request->factor ? multiply_size (size, request->factor) : size;
}

bool
may_be_an_owner (const struct request *request)
{
  return (request->model->scope != SCOPE_REMOVABLE
          || program_has (TRAIT_BOEHM))
         && !request->is_plain_data;
}

/* Whether the operand SIZE is computed as some number of words.  */

static bool
is_scaled_by_words (tree size)
{
  const gimple *definition
      = TREE_CODE (size) == SSA_NAME ? SSA_NAME_DEF_STMT (size) : NULL;
  if (!definition || !is_gimple_assign (definition))
    return false;
  if (CONVERT_EXPR_CODE_P (gimple_assign_rhs_code (definition)))
    return is_scaled_by_words (gimple_assign_rhs1 (definition));
  return gimple_assign_rhs_code (definition) == MULT_EXPR
         && cst_and_fits_in_hwi (gimple_assign_rhs2 (definition))
         && int_cst_value (gimple_assign_rhs2 (definition)) % WORD_BYTES == 0;
}

bool
keeps_spare_byte (const struct request *request)
{
  bool of_records = request->fill == FILL_ZERO && request->count
                    && (constant_size (request) >= 0
                        || is_scaled_by_words (request->count));
  return request_has (request, ALLOCATOR_SPARE_BYTE) && !of_records;
}

/* The size of the block that a request for SIZE reports, or -1.  */

static HOST_WIDE_INT
reported_size (const struct allocator *allocator, HOST_WIDE_INT size)
{
  if (allocator->result != RESULT_BLOCK)
    return size;
  for (int i = 0; i < allocator->size_class_count; i++)
    if (size <= allocator->size_classes[i])
      return allocator->size_classes[i];
  return -1;
}

HOST_WIDE_INT
room_in_slot (const struct request *request, HOST_WIDE_INT size)
{
  if (size < 0 || size > MAX_STACK_SETTING)
    return -1;
  size = reported_size (&request->model->allocator, size);
  return size < 0 ? -1 : ROUND_UP (MAX (size, 1), BLOCK_ALIGN);
}

HOST_WIDE_INT
room_in_region (const struct request *request, HOST_WIDE_INT size)
{
  HOST_WIDE_INT room = room_in_slot (
      request, size < 0 ? size : size + keeps_spare_byte (request));
  return room < 0 ? -1 : room + request->align - BLOCK_ALIGN;
}

struct subject
request_subject (const struct request *request)
{
  HOST_WIDE_INT size = constant_size (request);
  return { request->call,
           startswith (request->model->name, "_Z")
               ? user_name (gimple_call_fndecl (request->call))
               : request->model->name,
           NULL,
           gimple_location (request->call),
           size == HOST_WIDE_INT_MAX ? -1 : size,
           NULL };
}

bool
is_allocator (tree function)
{
  const struct model *model = model_of_function (function);
  return model && model->allocator.kind != ALLOCATOR_NONE;
}

bool
is_collected_allocator (tree function)
{
  return is_allocator (function)
         && model_of_function (function)->scope != SCOPE_REMOVABLE;
}
