/* Emitting what an allocator does: work out the size, fill the block, and
   hand it back.  Whatever is unusual is left to the original call: a size over
   the limit, one that overflows, and a request whose answer is null.  */

#include "heap/rewrite/construct.h"

#include "ir/initializers.h"

/* An image with more fields than this is copied rather than stored.  */
#define MAX_IMAGE_STORES 32

#define UNUSUAL profile_probability::very_unlikely ()

static void
emit_built_in (struct emitter *code, enum built_in_function function, tree a,
               tree b, tree c)
{
  emit_call (code, builtin_decl_explicit (function), a, b, c);
}

void
emit_memset (struct emitter *code, tree to, int byte, tree bytes)
{
  /* An assignment leaves a variable free to be scalarized; a call would
     not.  */
  if (byte == 0 && TREE_CODE (to) == ADDR_EXPR && tree_fits_shwi_p (bytes)
      && !integer_zerop (bytes))
    {
      tree type = build_array_type_nelts (unsigned_char_type_node,
                                          tree_to_shwi (bytes));
      emit_assign (code, memory_at (type, to, 0),
                   build_constructor (type, NULL));
      return;
    }
  emit_built_in (code, BUILT_IN_MEMSET, to,
                 build_int_cst (integer_type_node, byte), bytes);
}

void
emit_memmove (struct emitter *code, tree to, tree from, tree bytes)
{
  /* An empty slice has a null pointer, which GCC would take to be non-null
     once it had been passed to memmove.  */
  struct emitter copy = emit_if (code, NE_EXPR, bytes, size_zero_node,
                                 profile_probability::very_likely ());
  emit_built_in (&copy, BUILT_IN_MEMMOVE, to, from, bytes);
}

void
emit_overwrite (struct emitter *code, tree variable, tree first, tree end)
{
  tree start = emit_offset (code, build_fold_addr_expr (variable), first);
  emit_memset (code, start, settings.poison ? POISON : 0,
               emit_binary (code, MINUS_EXPR, end, first));
  /* Pretend to read it, or GCC would delete the stores.  */
  emit (code, build_barrier (variable));
}

/* Sizes.  */

static void
emit_limit (struct emitter *code, tree amount, HOST_WIDE_INT most,
            basic_block too_large)
{
  if (too_large)
    emit_jump_if (code, GT_EXPR, amount, size_int (most), too_large,
                  profile_probability::unlikely ());
}

/* Return the first of ALLOCATOR's size classes that holds BYTES.  */

static tree
emit_size_class (struct emitter *code, const struct allocator *allocator,
                 tree bytes, basic_block too_large)
{
  int last = allocator->size_class_count - 1;
  while (last > 0
         && allocator->size_classes[last - 1] >= largest_stack_object ())
    last--;
  emit_limit (code, bytes, allocator->size_classes[last], too_large);
  tree size = new_register (sizetype, "size");
  basic_block found = split_edge (single_succ_edge (code->block));
  for (int i = 0; i <= last; i++)
    {
      emit_assign (code, size, size_int (allocator->size_classes[i]));
      if (i < last)
        emit_jump_if (code, LE_EXPR, bytes,
                      size_int (allocator->size_classes[i]), found,
                      profile_probability::even ());
    }
  code->block = found;
  return emit_read (code, size);
}

struct extent
emit_extent (struct emitter *code, const struct request *request, tree count,
             basic_block too_large)
{
  const struct allocator *allocator = &request->model->allocator;
  HOST_WIDE_INT limit = largest_stack_object ();
  struct extent extent;
  extent.count = emit_convert (code, sizetype, count);
  emit_limit (code, extent.count, limit / request->unit, too_large);
  extent.bytes
      = emit_binary (code, MULT_EXPR, extent.count, size_int (request->unit));
  if (request->factor)
    {
      tree factor = emit_convert (code, sizetype, request->factor);
      unsigned HOST_WIDE_INT safe
          = tree_to_uhwi (TYPE_MAX_VALUE (sizetype)) / MAX (limit, 1);
      emit_limit (code, factor, MIN (safe, (unsigned HOST_WIDE_INT)limit),
                  too_large);
      extent.bytes = emit_binary (code, MULT_EXPR, extent.bytes, factor);
      emit_limit (code, extent.bytes, limit, too_large);
    }
  if (allocator->result == RESULT_BLOCK)
    extent.room = emit_size_class (code, allocator, extent.bytes, too_large);
  else if (keeps_spare_byte (request))
    extent.room = emit_binary (code, PLUS_EXPR, extent.bytes, size_one_node);
  else
    extent.room = emit_binary (code, MAX_EXPR, extent.bytes, size_one_node);
  extent.room = emit_round_up (code, extent.room, BLOCK_ALIGN);
  return extent;
}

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
                UNUSUAL);
  tree length = emit_call (code, string_length_function (most), string, most);
  return emit_binary (code, PLUS_EXPR, size_one_node, length);
}

/* Return how many elements REQUEST asks for.  The lengths of slices that
   exist cannot add up to an overflow.  */

static tree
emit_count (struct detour *detour, const struct request *request)
{
  struct emitter *code = &detour->code;
  if (request->count)
    return request->count;
  if (request_argument (request, ROLE_STRING))
    return emit_string_count (detour, request);
  tree total = new_register (sizetype, "length");
  emit_assign (code, total, size_zero_node);
  auto_vec<struct part> parts;
  emit_parts (detour, request, &parts);
  for (struct part &part : parts)
    emit_assign (&part.code, total,
                 emit_binary (&part.code, PLUS_EXPR, part.length,
                              emit_read (&part.code, total)));
  return emit_read (code, total);
}

/* Contents.  */

/* Whether a store of the constant VALUE leaves some of its bytes undefined, as
   one of an x87 real does.  */

static bool
has_padding (tree value)
{
  tree type = TREE_CODE (value) == COMPLEX_CST ? TREE_TYPE (TREE_TYPE (value))
                                               : TREE_TYPE (value);
  return SCALAR_FLOAT_TYPE_P (type)
         && TYPE_PRECISION (type) < size_of_type (type) * BITS_PER_UNIT;
}

/* Store CONSTANT at BLOCK, with zeros for its padding.  */

static void
emit_constant (struct emitter *code, tree constant, tree block)
{
  unsigned char bytes[MAX_BITSIZE_MODE_ANY_MODE / BITS_PER_UNIT] = {};
  if (!has_padding (constant))
    {
      emit_assign (code, memory_at (TREE_TYPE (constant), block, 0), constant);
      return;
    }
  int size = native_encode_expr (constant, bytes, sizeof bytes),
      step = size_of_type (unsigned_type_node);
  for (int offset = 0; offset < size; offset += step)
    emit_assign (
        code, memory_at (unsigned_type_node, block, offset),
        native_interpret_expr (unsigned_type_node, bytes + offset, step));
}

/* Return VALUE, a field of an image, as an operand, or null.  */

static tree
image_operand (tree value)
{
  HOST_WIDE_INT offset;
  if (tree decl = addressed_decl (value, &offset))
    return can_refer_to (decl) && !(VAR_P (decl) && DECL_THREAD_LOCAL_P (decl))
               ? build1 (ADDR_EXPR, ptr_type_node,
                         memory_at (char_type_node,
                                    build_fold_addr_expr (decl), offset))
               : NULL_TREE;
  return CONSTANT_CLASS_P (value) && !is_aggregate (value)
                 && !has_padding (value)
             ? value
             : NULL_TREE;
}

/* Store the fields of IMAGE at BLOCK, so that GCC can fold reads of them.
   Return false, having emitted nothing, if that cannot be done.  */

static bool
emit_image_stores (struct emitter *code, const struct image *image, tree block)
{
  auto_vec<struct initial_field, MAX_IMAGE_STORES + 1> fields;
  if (!read_initializer (image->variable, &fields, MAX_IMAGE_STORES))
    return false;
  for (struct initial_field &field : fields)
    if (!(field.value = image_operand (field.value)))
      return false;
  emit_memset (code, block, 0, size_int (image->size));
  for (struct initial_field field : fields)
    {
      tree type = build_aligned_type (
          TREE_TYPE (field.value),
          MIN (least_bit_hwi (field.offset | image->size) * BITS_PER_UNIT,
               TYPE_ALIGN (TREE_TYPE (field.value))));
      emit_assign (code, memory_at (type, block, field.offset), field.value);
    }
  return true;
}

static void
emit_image (struct emitter *code, const struct request *request, tree block)
{
  const struct image *image = &request->image;
  if (image->constant)
    {
      emit_constant (code, image->constant, block);
      return;
    }
  if (emit_image_stores (code, image, block))
    return;
  tree info = request_argument (request, ROLE_CLASS);
  tree from
      = info && !can_refer_to (image->variable)
            ? emit_read (code, memory_at (ptr_type_node, info,
                                          CLASSINFO_IMAGE_WORD * WORD_BYTES))
            : build_fold_addr_expr (image->variable);
  emit_built_in (code, BUILT_IN_MEMCPY, block, from, size_int (image->size));
}

void
emit_fill (struct emitter *code, const struct request *request, tree block,
           tree bytes)
{
  const struct image *image = &request->image;
  if (request->fill == FILL_NONE && settings.disabled[TRANSFORM_ZERO])
    return;
  if (request->fill != FILL_INIT)
    emit_memset (code, block, 0, bytes);
  else if (image->constant && integer_all_onesp (image->constant))
    emit_memset (code, block, 0xFF, bytes);
  else if (tree_fits_shwi_p (bytes) && tree_to_shwi (bytes) == image->size)
    emit_image (code, request, block);
  else
    {
      struct counted_loop loop
          = emit_loop (code, bytes, size_int (image->size));
      emit_image (&loop.body, request,
                  emit_offset (&loop.body, block, loop.offset));
    }
}

/* Copy LENGTH elements from FROM to the register NEXT, and move that on.  */

static void
emit_append (struct emitter *code, const struct request *request, tree next,
             tree from, tree length)
{
  tree to = emit_read (code, next);
  tree bytes = emit_binary (code, MULT_EXPR, size_int (request->unit), length);
  emit_memmove (code, to, from, bytes);
  emit_assign (code, next, emit_offset (code, to, bytes));
}

static void
emit_copies (struct detour *detour, const struct request *request, tree block,
             struct extent extent)
{
  struct emitter *code = &detour->code;
  tree next = new_register (ptr_type_node, "next");
  emit_assign (code, next, block);
  if (tree string = request_argument (request, ROLE_STRING))
    emit_append (code, request, next, string,
                 emit_binary (code, MINUS_EXPR, extent.count, size_one_node));
  auto_vec<struct part> parts;
  emit_parts (detour, request, &parts);
  for (struct part &part : parts)
    emit_append (&part.code, request, next, part.pointer, part.length);
  if (request_argument (request, ROLE_STRING) || keeps_spare_byte (request))
    emit_assign (code, memory_at (char_type_node, emit_read (code, next), 0),
                 integer_zero_node);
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

/* Whole allocations.  */

static struct extent
emit_request (struct detour *detour, const struct request *request,
              basic_block too_large)
{
  struct extent extent = emit_extent (&detour->code, request,
                                      emit_count (detour, request), too_large);
  if (request_has (request, ALLOCATOR_NULL_IF_EMPTY))
    emit_jump_if (&detour->code, EQ_EXPR, extent.bytes, size_zero_node,
                  detour->fallback, UNUSUAL);
  return extent;
}

/* Fill BLOCK, of which ZEROED bytes are to be cleared if it starts as zeros,
   and hand it back.  */

static void
emit_delivery (struct detour *detour, const struct request *request,
               tree block, struct extent extent, tree zeroed)
{
  /* druntime clears the part of a scanned block that lies past the request. */
  if (request->model->allocator.result == RESULT_BLOCK
      && !request->is_plain_data && request->fill != FILL_ZERO)
    emit_memset (&detour->code, block, 0, zeroed);
  if (request->count)
    emit_fill (&detour->code, request, block,
               request->fill == FILL_ZERO ? zeroed : extent.bytes);
  else
    emit_copies (detour, request, block, extent);
  emit_result (detour, request, block, extent);
}

void
construct_in_slot (const struct request *request, tree slot)
{
  struct detour detour = detour_around (request->call);
  struct extent extent = emit_request (&detour, request, NULL);
  tree zeroed = emit_binary (&detour.code, MIN_EXPR, extent.room,
                             DECL_SIZE_UNIT (slot));
  emit_delivery (&detour, request, build_fold_addr_expr (slot), extent,
                 zeroed);
}

void
emit_construction (struct detour *detour, const struct request *request,
                   const struct region *region, bool sized)
{
  struct extent extent = emit_request (detour, request, detour->fallback);
  tree zeroed = sized ? size_int (request->fill == FILL_ZERO) : NULL_TREE;
  tree block = emit_take (&detour->code, region,
                          { extent.room, request->align, zeroed, NULL_TREE },
                          detour->fallback);
  emit_delivery (detour, request, block, extent, extent.room);
}

void
construct_in_region (const struct request *request,
                     const struct region *region, bool sized)
{
  struct detour detour = detour_around (request->call);
  emit_construction (&detour, request, region, sized);
}
