/* Cutting a local into pieces, and getting bits into and out of them.

   A collector finds a pointer only if it is whole in one register.  Any
   aligned word may be one, whatever its type.  So a word that is copied in or
   out is never cut, and a piece is either within one word or made of whole
   words.  */

#include "locals/scalars/scalars.h"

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
  HOST_WIDE_INT end = access->offset + access->size;
  HOST_WIDE_INT unit
      = access->offset / POINTER_SIZE == (end - 1) / POINTER_SIZE
            ? BITS_PER_UNIT
            : POINTER_SIZE;
  HOST_WIDE_INT first = ROUND_DOWN (access->offset, unit);
  HOST_WIDE_INT size = ROUND_UP (end, unit) - first;
  bool exact = size == access->size
               && size == size_of_type (access->type) * BITS_PER_UNIT;
  return { first, size, exact ? access->type : NULL_TREE, NULL_TREE };
}

static bool
is_copied_in (const vec<struct local_access> &accesses,
              const struct piece *piece)
{
  for (const struct local_access &access : accesses)
    if (access.kind == LOCAL_COPY && access.copy.from
        && access.offset != ELSEWHERE
        && ranges_overlap_p (access.offset, access.size, piece->offset,
                             piece->size))
      return true;
  return false;
}

/* Add to WANTED the words that the SIZE bits at OFFSET are in, among the first
   BITS.  */

static void
add_words (HOST_WIDE_INT offset, HOST_WIDE_INT size, HOST_WIDE_INT bits,
           vec<struct piece> *wanted)
{
  for (HOST_WIDE_INT word = ROUND_DOWN (offset, POINTER_SIZE);
       word < offset + size && word + POINTER_SIZE <= bits;
       word += POINTER_SIZE)
    wanted->safe_push ({ word, POINTER_SIZE, NULL_TREE, NULL_TREE });
}

/* Make a piece for each run of loads, stores and copied words that overlap, in
   a local of BITS.  */

static void
cut_by_accesses (const vec<struct local_access> &accesses, HOST_WIDE_INT bits,
                 vec<struct piece> *pieces)
{
  auto_vec<struct piece> wanted;
  for (const struct local_access &access : accesses)
    if (access.kind == LOCAL_LOAD || access.kind == LOCAL_STORE)
      {
        wanted.safe_push (piece_for (&access));
        if (is_copied_in (accesses, &wanted.last ()))
          add_words (access.offset, access.size, bits, &wanted);
      }
    else if (access.kind == LOCAL_COPY && access.source_offset != ELSEWHERE)
      add_words (access.source_offset, access.size, bits, &wanted);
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

/* Add pieces for the bytes after the last word that are only copied.  */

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

static bool
is_only_carried (const vec<struct local_access> &accesses,
                 const struct piece *piece)
{
  for (const struct local_access &access : accesses)
    if ((access.kind == LOCAL_LOAD || access.kind == LOCAL_STORE)
        && ranges_overlap_p (access.offset, access.size, piece->offset,
                             piece->size))
      return false;
  return true;
}

bool
cut_into_pieces (tree variable, const vec<struct local_access> &accesses,
                 vec<struct piece> *pieces)
{
  cut_by_accesses (
      accesses, size_of_type (TREE_TYPE (variable)) * BITS_PER_UNIT, pieces);
  cut_the_rest (accesses, pieces);
  if (pieces->length () > MAX_PIECES)
    return false;
  int carried = 0;
  for (const struct piece &piece : *pieces)
    carried += is_only_carried (accesses, &piece);
  if (carried > MAX_CARRIED_PIECES)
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
  if (DECL_IGNORED_P (variable) || !pow2p_hwi (piece->size)
      || compare_tree_int (DECL_SIZE (variable), piece->offset + piece->size)
             < 0)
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
