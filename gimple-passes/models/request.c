/* From a call and its model to the size, alignment and first contents of a
   block.  */

#include "models/d/druntime.h"

#include "gimple-range.h"

/* Boehm's kinds of object.  The others can have callbacks, or are roots.  */
enum
{
  KIND_POINTER_FREE = 0,
  KIND_NORMAL = 1
};

/* Have the block of REQUEST aligned to the operand ALIGN, too.  */

static struct verdict
raise_alignment (struct request *request, tree align)
{
  if (!integer_pow2p (align) || compare_tree_int (align, MAX_ALIGN) > 0)
    return refused (REASON_UNKNOWN_ALIGNMENT);
  request->align = MAX (tree_to_uhwi (align), request->align);
  return allowed ();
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

/* Inlining leaves constants in names of their own.  SIZE may be null.  */

static tree
as_constant (tree size)
{
  const gimple *definition
      = size && TREE_CODE (size) == SSA_NAME ? SSA_NAME_DEF_STMT (size) : NULL;
  return definition && is_gimple_assign (definition)
                 && gimple_assign_rhs_code (definition) == INTEGER_CST
             ? gimple_assign_rhs1 (definition)
             : size;
}

/* Fill in what the model of REQUEST says without help.  */

static void
apply_model (struct request *request)
{
  request->unit = 1;
  request->fill = request->model->allocator.fill;
  request->is_plain_data = request_has (request, ALLOCATOR_POINTER_FREE);
  if ((request->count = as_constant (request_argument (request, ROLE_SIZE))))
    request->factor = request_argument (request, ROLE_COUNT);
  request->align = request_has (request, ALLOCATOR_ALIGNS_TO_SIZE)
                           && constant_size (request) > 0
                       ? alignment_by_size (constant_size (request))
                       : BLOCK_ALIGN;
}

static struct verdict
describe_kind (struct request *request)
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

static struct verdict
describe_block (struct request *request)
{
  struct verdict verdict = allowed ();
  apply_model (request);
  if (request_argument (request, ROLE_STRING))
    request->count = NULL_TREE;
  if (int promised
      = note_number (gimple_call_fntype (request->call), NOTE_REMOVABLE))
    verdict = raise_alignment (request, size_int (promised));
  verdict = both (verdict, describe_d_request (request));
  verdict = both (verdict, describe_kind (request));
  if (tree align = request_argument (request, ROLE_ALIGN))
    verdict = both (verdict, raise_alignment (request, align));
  if (request->model->scope == SCOPE_REMOVABLE)
    verdict = both (verdict, may_leave_out (request->call));
  return both (verdict,
               refused_if (needs_library (request) && !may_call_library (),
                           REASON_FREESTANDING));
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
  request->verdict = describe_block (request);
  return true;
}

void
find_requests (vec<struct request> *requests)
{
  struct request request;
  FOR_EACH_CALL (call, cfun)
    if (describe_request (call, &request))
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
          || program_has (TRAIT_COLLECTED_MALLOC))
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
  const char *name = startswith (request->model->name, "_Z")
                         ? user_name (gimple_call_fndecl (request->call))
                         : request->model->name;
  return block_subject (request->call, name,
                        size == HOST_WIDE_INT_MAX ? -1 : size);
}

void
list_contents (const struct request *request, vec<struct content> *contents)
{
  if (request_argument (request, ROLE_STRING))
    contents->safe_push ({ CONTENT_DATA, NULL_TREE, 0 });
  if (request->fill == FILL_INIT && !request->has_rows)
    contents->safe_push (
        { request->image.variable ? CONTENT_IMAGE : CONTENT_DATA,
          request->image.variable,
          request_argument (request, ROLE_ARRAY) ? request->image.size : 0 });
  for (enum role role : { ROLE_FIRST, ROLE_SECOND, ROLE_PARTS })
    if (tree slice = request_argument (request, role))
      contents->safe_push (
          { role == ROLE_PARTS ? CONTENT_SLICES : CONTENT_SLICE, slice,
            request->unit });
}

/* The largest value of OPERAND at STATEMENT, or null.  */

static tree
upper_bound (gimple_ranger *ranger, tree operand, gimple *statement)
{
  int_range_max range;
  if (!operand || TREE_CODE (operand) == INTEGER_CST)
    return operand;
  if (!ranger->range_of_expr (range, operand, statement)
      || range.undefined_p ()
      || wi::neg_p (range.lower_bound (), TYPE_SIGN (TREE_TYPE (operand))))
    return NULL_TREE;
  return wide_int_to_tree (TREE_TYPE (operand), range.upper_bound ());
}

HOST_WIDE_INT
largest_request (const struct request *request)
{
  if (constant_size (request) >= 0 || !request->count
      || request->model->allocator.kind != ALLOCATOR_NEW)
    return constant_size (request);
  calculate_dominance_info (CDI_DOMINATORS);
  gimple_ranger ranger;
  struct request bounded = *request;
  bounded.count = upper_bound (&ranger, request->count, request->call);
  bounded.factor = upper_bound (&ranger, request->factor, request->call);
  return request->factor && !bounded.factor ? -1 : constant_size (&bounded);
}
