/* Emitting what an allocator does: work out the size, fill the block, and hand
   it back.  Whatever is unusual is left to the original call: a size over the
   limit, one that overflows, and a request whose answer is null.  */

#include "heap/rewrite/construct.h"

/* Sizes.  */

static void
emit_limit (struct emitter *code, const struct space *space, tree amount,
            HOST_WIDE_INT most, basic_block too_large)
{
  if (!space->fixed_size)
    emit_jump_if (code, GT_EXPR, amount, size_int (most), too_large, RARELY);
}

/* Return the first of ALLOCATOR's size classes that holds BYTES.  */

static tree
emit_size_class (struct emitter *code, const struct allocator *allocator,
                 const struct space *space, tree bytes, basic_block too_large)
{
  int last = allocator->size_class_count - 1;
  while (last > 0 && allocator->size_classes[last - 1] >= space->largest)
    last--;
  emit_limit (code, space, bytes, allocator->size_classes[last], too_large);
  tree size = new_register (sizetype, "size");
  basic_block found = split_edge (single_succ_edge (code->block));
  for (int i = 0; i <= last; i++)
    {
      emit_assign (code, size, size_int (allocator->size_classes[i]));
      if (i < last)
        emit_jump_if (code, LE_EXPR, bytes,
                      size_int (allocator->size_classes[i]), found, EVENLY);
    }
  code->block = found;
  return emit_read (code, size);
}

struct extent
emit_extent (struct emitter *code, const struct request *request,
             const struct space *space, tree count, basic_block too_large)
{
  const struct allocator *allocator = &request->model->allocator;
  HOST_WIDE_INT limit = space->largest;
  struct extent extent;
  extent.count = emit_convert (code, sizetype, count);
  emit_limit (code, space, extent.count, limit / request->unit, too_large);
  extent.bytes = emit_times (code, extent.count, size_int (request->unit));
  if (request->factor)
    {
      tree factor = emit_convert (code, sizetype, request->factor);
      unsigned HOST_WIDE_INT safe
          = tree_to_uhwi (TYPE_MAX_VALUE (sizetype)) / MAX (limit, 1);
      emit_limit (code, space, factor,
                  MIN (safe, (unsigned HOST_WIDE_INT)limit), too_large);
      extent.bytes = emit_times (code, extent.bytes, factor);
      emit_limit (code, space, extent.bytes, limit, too_large);
    }
  if (allocator->result == RESULT_BLOCK)
    extent.room
        = emit_size_class (code, allocator, space, extent.bytes, too_large);
  else if (keeps_spare_byte (request))
    extent.room = emit_plus (code, extent.bytes, size_one_node);
  else
    extent.room = emit_max (code, extent.bytes, size_one_node);
  extent.room = emit_round_up (code, extent.room, BLOCK_ALIGN);
  return extent;
}

/* Blocks.  */

struct block_request
block_request_for (const struct request *request, tree room)
{
  return { request->call, room, request->align, false,
           size_int (chunk_kind_for (request)) };
}

tree
emit_sized_block (struct emitter *code, const struct space *space,
                  struct block_request request, tree dirt, basic_block full)
{
  request.is_sized = true;
  tree block = space->take (code, space, request, full);
  emit_assign (code, block_room (block), request.room);
  emit_assign (code, block_dirt (block), dirt);
  return block;
}

void
emit_result (struct detour *detour, const struct request *request, tree block,
             struct extent extent)
{
  struct emitter *code = &detour->code;
  tree result = detour->result;
  if (!result)
    return;
  switch (request->model->allocator.result)
    {
    case RESULT_POINTER:
      emit_assign (code, result, block);
      break;
    case RESULT_CAPACITY:
      gcc_unreachable ();
    case RESULT_SLICE:
      emit_assign (code, slice_length (result), extent.count);
      emit_assign (code, slice_pointer (result), block);
      break;
    case RESULT_BLOCK:
      emit_assign (code, part_of (ptr_type_node, result, 0), block);
      emit_assign (code, part_of (size_type_node, result, WORD_BYTES),
                   extent.room);
      emit_assign (code, part_of (unsigned_type_node, result, 2 * WORD_BYTES),
                   request_argument (request, ROLE_BITS));
      break;
    }
}

/* Strings.  */

/* strnlen if BOUNDED, else strlen.  Not every front end declares them.  */

static tree
string_length_function (bool bounded)
{
  if (tree known
      = builtin_decl_explicit (bounded ? BUILT_IN_STRNLEN : BUILT_IN_STRLEN))
    return known;
  return build_fn_decl (bounded ? "strnlen" : "strlen",
                        build_function_type_list (
                            size_type_node, const_ptr_type_node,
                            bounded ? size_type_node : NULL_TREE, NULL_TREE));
}

static tree
emit_string_count (struct detour *detour, const struct request *request)
{
  struct emitter *code = &detour->code;
  tree string = request_argument (request, ROLE_STRING);
  tree most = request_argument (request, ROLE_SIZE);
  emit_jump_if (code, EQ_EXPR, string, null_pointer_node, detour->fallback,
                ALMOST_NEVER);
  tree length = emit_call (code, string_length_function (most), string, most);
  return emit_plus (code, size_one_node, length);
}

static void
emit_string (struct detour *detour, const struct request *request, tree block,
             struct extent extent)
{
  struct emitter *code = &detour->code;
  tree length = emit_minus (code, extent.count, size_one_node);
  emit_memmove (code, block, request_argument (request, ROLE_STRING), length);
  emit_assign (
      code, memory_at (char_type_node, emit_offset (code, block, length), 0),
      integer_zero_node);
}

/* Contents.  */

void
emit_contents (struct detour *detour, const struct request *request,
               tree block, struct extent extent, tree zeroed)
{
  /* A caller that is told the room may use all of it, and a collector would
     scan it.  */
  if (request->model->allocator.result == RESULT_BLOCK
      && !request->is_plain_data && request->fill != FILL_ZERO)
    emit_memset (&detour->code, block, 0, zeroed);
  if (request_argument (request, ROLE_STRING))
    emit_string (detour, request, block, extent);
  else if (!request->count)
    emit_concatenation (detour, request, block);
  else
    emit_elements (&detour->code, request, block,
                   request->fill == FILL_ZERO ? zeroed : extent.bytes);
}

tree
emit_element_count (struct detour *detour, const struct request *request)
{
  return request->count ? request->count
         : request_argument (request, ROLE_STRING)
             ? emit_string_count (detour, request)
             : emit_total_length (detour, request);
}

void
emit_construction (struct detour *detour, const struct request *request,
                   const struct space *space, bool is_sized)
{
  struct emitter *code = &detour->code;
  tree count = emit_element_count (detour, request);
  struct extent extent
      = emit_extent (code, request, space, count, detour->fallback);
  if (request_has (request, ALLOCATOR_NULL_IF_EMPTY))
    emit_jump_if (code, EQ_EXPR, extent.bytes, size_zero_node,
                  detour->fallback, ALMOST_NEVER);

  const struct block_request wanted = block_request_for (request, extent.room);
  tree dirt = request->fill == FILL_ZERO ? extent.room : size_zero_node;
  tree block = is_sized ? emit_sized_block (code, space, wanted, dirt,
                                            detour->fallback)
                        : space->take (code, space, wanted, detour->fallback);
  if (space->has_fresh_blocks
      && (gimple_call_flags (request->call) & ECF_MALLOC))
    block = emit_fresh (code, block, extent.bytes);
  emit_contents (detour, request, block, extent,
                 space->fixed_size
                     ? emit_min (code, extent.room, space->fixed_size)
                     : extent.room);
  emit_result (detour, request, block, extent);
}

void
construct (const struct request *request, const struct space *space,
           bool is_sized)
{

  struct detour detour = detour_around (request->call);
  emit_construction (&detour, request, space, is_sized);
}

static tree
helper_type (enum helper helper)
{
  if (helper == HELPER_RELEASE)
    return build_function_type_list (void_type_node, ptr_type_node, NULL_TREE);
  return build_function_type_list (
      ptr_type_node, helper == HELPER_BASE ? ptr_type_node : size_type_node,
      NULL_TREE);
}

tree
helper_function (const struct model *model, enum helper helper, bool may_throw)
{
  const char *name = model->allocator.helpers[helper];
  if (!name)
    return NULL_TREE;
  bool is_optional = model->built_in && model->scope != SCOPE_REMOVABLE
                     && helper != HELPER_ZEROED;
  tree function = (is_optional ? weak_reference : external_function) (
      name, helper_type (helper));
  TREE_NOTHROW (function) = !may_throw;
  return function;
}
