/* Cutting a local into pieces, and getting bits into and out of them.  */

#include "aggregate/pieces.h"

#include "support/emitter.h"

/* Past these, spills would cost more than the copies that are saved.  */
#define MAX_PIECES 16
#define MAX_CARRIED_PIECES 8

static int
compare_pieces (const void *left, const void *right)
{
  const struct piece *a = (const struct piece *)left,
                     *b = (const struct piece *)right;
  return a->offset != b->offset ? a->offset - b->offset : a->size - b->size;
}

/* A copy must carry every bit, which only an integer of full width is sure to
   do.  */

static bool
is_copied (const vec<struct local_access> &accesses, const struct piece *piece)
{
  for (const struct local_access &access : accesses)
    for (HOST_WIDE_INT offset : { access.offset, access.source_offset })
      if (access.kind == LOCAL_COPY && offset != ELSEWHERE
          && ranges_overlap_p (offset, access.size, piece->offset,
                               piece->size))
        return true;
  return false;
}

static struct piece
piece_for (const struct local_access *access)
{
  HOST_WIDE_INT first = ROUND_DOWN (access->offset, BITS_PER_UNIT);
  HOST_WIDE_INT size
      = ROUND_UP (access->offset + access->size, BITS_PER_UNIT) - first;
  bool exact = size == access->size
               && size == size_of_type (access->type) * BITS_PER_UNIT;
  return { first, size, exact ? access->type : NULL_TREE, NULL_TREE };
}

/* Make a piece for each run of loads and stores that overlap.  */

static void
cut_by_scalars (const vec<struct local_access> &accesses,
                vec<struct piece> *pieces)
{
  auto_vec<struct piece> wanted;
  for (const struct local_access &access : accesses)
    if (access.kind == LOCAL_LOAD || access.kind == LOCAL_STORE)
      wanted.safe_push (piece_for (&access));
  wanted.qsort (compare_pieces);
  for (struct piece next : wanted)
    {
      struct piece *last = pieces->is_empty () ? NULL : &pieces->last ();
      if (!last || next.offset >= last->offset + last->size)
        {
          pieces->safe_push (next);
          continue;
        }
      if (compare_pieces (last, &next) || !last->type || !next.type
          || !types_compatible_p (last->type, next.type))
        last->type = NULL_TREE;
      last->size = MAX (last->size, next.offset + next.size - last->offset);
    }
}

/* Add pieces for the bytes that are only copied, padding included.  */

static void
cut_the_rest (const vec<struct local_access> &accesses,
              vec<struct piece> *pieces)
{
  auto_bitmap rest;
  for (const struct local_access &access : accesses)
    if (access.kind == LOCAL_COPY && access.source_offset != ELSEWHERE)
      bitmap_set_range (rest, access.source_offset / BITS_PER_UNIT,
                        access.copy.size);
  for (const struct piece &piece : *pieces)
    bitmap_clear_range (rest, piece.offset / BITS_PER_UNIT,
                        piece.size / BITS_PER_UNIT);
  while (!bitmap_empty_p (rest))
    {
      HOST_WIDE_INT first = bitmap_first_set_bit (rest), size = 0;
      while (size < UNITS_PER_WORD && bitmap_bit_p (rest, first + size))
        size++;
      size = power_of_two_in (size);
      bitmap_clear_range (rest, first, size);
      pieces->safe_push ({ first * BITS_PER_UNIT, size * BITS_PER_UNIT,
                           NULL_TREE, NULL_TREE });
    }
}

bool
cut_into_pieces (const vec<struct local_access> &accesses,
                 vec<struct piece> *pieces)
{
  cut_by_scalars (accesses, pieces);
  unsigned accessed = pieces->length ();
  cut_the_rest (accesses, pieces);
  if (pieces->length () > MIN (MAX_PIECES, accessed + MAX_CARRIED_PIECES))
    return false;
  pieces->qsort (compare_pieces);
  for (struct piece &piece : *pieces)
    if (piece.size > MAX_FIXED_MODE_SIZE)
      return false;
    else if (is_copied (accesses, &piece))
      piece.type = NULL_TREE;
  return true;
}

tree
bits_type (HOST_WIDE_INT size)
{
  return build_nonstandard_integer_type (
      MAX (1 << ceil_log2 (size), BITS_PER_UNIT), true);
}

/* A debugger can show a piece that fills its register.  */

void
declare_piece (tree variable, struct piece *piece)
{
  tree type = piece->type ? piece->type : bits_type (piece->size);
  piece->reg = new_register (type, "piece");
  if (DECL_IGNORED_P (variable) || !pow2p_hwi (piece->size))
    return;
  DECL_IGNORED_P (piece->reg) = false;
  DECL_NAMELESS (piece->reg) = true;
  DECL_HAS_DEBUG_EXPR_P (piece->reg) = true;
  SET_DECL_DEBUG_EXPR (piece->reg,
                       memory_at (type, build_fold_addr_expr (variable),
                                  piece->offset / BITS_PER_UNIT));
}

tree
reinterpret (gimple_seq *code, tree type, tree value)
{
  tree from = TREE_TYPE (value);
  if (useless_type_conversion_p (type, from))
    return value;
  bool is_number = INTEGRAL_TYPE_P (type) && INTEGRAL_TYPE_P (from);
  tree other = INTEGRAL_TYPE_P (type) ? from : type;
  tree bits
      = is_number ? type : bits_type (size_of_type (other) * BITS_PER_UNIT);
  enum tree_code cast
      = SCALAR_FLOAT_TYPE_P (other) ? VIEW_CONVERT_EXPR : NOP_EXPR;
  if (!INTEGRAL_TYPE_P (from))
    return gimple_convert (code, type, gimple_build (code, cast, bits, value));
  value = gimple_convert (code, bits, value);
  return is_number ? value : gimple_build (code, cast, type, value);
}

/* How far from the low end of PIECE the SIZE bits at OFFSET are.  */

static int
shift_for (const struct piece *piece, HOST_WIDE_INT offset, HOST_WIDE_INT size)
{
  offset -= piece->offset;
  return BYTES_BIG_ENDIAN ? piece->size - offset - size : offset;
}

tree
read_piece (gimple_seq *code, const struct piece *piece, HOST_WIDE_INT offset,
            HOST_WIDE_INT size, tree type)
{
  tree value = build_load (code, piece->reg);
  if (int shift = shift_for (piece, offset, size))
    value = gimple_build (code, RSHIFT_EXPR, TREE_TYPE (value), value,
                          build_int_cst (integer_type_node, shift));
  return reinterpret (code, type, value);
}

void
write_piece (gimple_seq *code, const struct piece *piece, HOST_WIDE_INT offset,
             HOST_WIDE_INT size, tree value)
{
  tree type = TREE_TYPE (piece->reg);
  value = reinterpret (code, type, unshare_expr (value));
  if (size < piece->size)
    {
      int shift = shift_for (piece, offset, size);
      wide_int mask
          = wi::shifted_mask (shift, size, false, TYPE_PRECISION (type));
      value = gimple_build (code, LSHIFT_EXPR, type, value,
                            build_int_cst (integer_type_node, shift));
      value = gimple_build (code, BIT_AND_EXPR, type, value,
                            wide_int_to_tree (type, mask));
      tree rest = build_load (code, piece->reg);
      rest = gimple_build (code, BIT_AND_EXPR, type, rest,
                           wide_int_to_tree (type, ~mask));
      value = gimple_build (code, BIT_IOR_EXPR, type, rest, value);
    }
  gimple_seq_add_stmt (code, gimple_build_assign (piece->reg, value));
}
