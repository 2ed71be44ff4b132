/* Storing the image of a type: field by field if it is small, so that GCC can
   fold reads of it, and otherwise by a copy.  */

#include "heap/rewrite/construct.h"
#include "models/d/druntime.h"

/* An image with more fields than this is copied rather than stored.  */
#define MAX_IMAGE_STORES 32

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

/* Store the fields of IMAGE at BLOCK.  Return false, having emitted nothing,
   if that cannot be done.  */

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

void
emit_d_image (struct emitter *code, const struct image *image, tree info,
              tree block)
{
  if (image->constant)
    {
      emit_constant (code, image->constant, block);
      return;
    }
  if (emit_image_stores (code, image, block))
    return;
  tree from
      = info && !can_refer_to (image->variable)
            ? emit_read (code, memory_at (ptr_type_node, info,
                                          CLASSINFO_IMAGE_WORD * WORD_BYTES))
            : build_fold_addr_expr (image->variable);
  emit_call (code, builtin_decl_explicit (BUILT_IN_MEMCPY), block, from,
             size_int (image->size));
}

/* Clear the BYTES at BLOCK, unless REQUEST leaves them undefined.  */

static void
emit_blank (struct emitter *code, const struct request *request, tree block,
            tree bytes)
{
  if (request->fill != FILL_NONE || !settings.disabled[TRANSFORM_ZERO])
    emit_memset (code, block, 0, bytes);
}

void
emit_elements (struct emitter *code, const struct request *request, tree block,
               tree bytes)
{
  const struct image *image = &request->image;
  tree info = request_argument (request, ROLE_CLASS);
  if (request->fill != FILL_INIT)
    emit_blank (code, request, block, bytes);
  else if (image->constant && integer_all_onesp (image->constant))
    emit_memset (code, block, 0xFF, bytes);
  else if (tree_fits_shwi_p (bytes) && tree_to_shwi (bytes) == image->size)
    emit_d_image (code, image, info, block);
  else
    {
      struct counted_loop loop
          = emit_loop (code, bytes, size_int (image->size));
      emit_d_image (&loop.body, image, info,
                    emit_offset (&loop.body, block, loop.offset));
    }
}
