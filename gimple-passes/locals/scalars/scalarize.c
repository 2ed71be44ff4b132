/* Scalarization by byte range.

       union { uint64_t all; uint16_t part[4]; } u;
       memcpy (&u, p, 6);          all = load32 (p) | load16 (p + 4) << 32;
       u.part[3] = 7;        =>    all = all & 0xffffffffffff | 7 << 48;
       return u.all;               return all;

   GCC's SRA goes by fields, and gives up on a local that is handed to memcpy
   or whose accesses overlap.  Here types do not matter: accesses that overlap
   share one integer register, and a copy moves each register that it covers.

   This is safe because every statement that names the local is rewritten, and
   none of them lets its address out.  The registers start as zero, so that
   setting some bits of one never computes with an undefined value.  */

#include "locals/scalars/scalars.h"

#include "builtins.h"

/* A part of a copy that takes one move: SIZE bits, AT bits from its start.  */
struct move
{
  HOST_WIDE_INT at, size;
  tree value;
};

/* The piece that has the bit at OFFSET, or null.  */

static const struct piece *
piece_at (const vec<struct piece> &pieces, HOST_WIDE_INT offset)
{
  for (const struct piece &piece : pieces)
    if (piece.offset <= offset && offset < piece.offset + piece.size)
      return &piece;
  return NULL;
}

/* Cut COPY where either side goes on to another piece.  What it would put
   outside any piece is never read.  */

static void
find_moves (const vec<struct piece> &pieces, const struct local_access *copy,
            vec<struct move> *moves)
{
  for (HOST_WIDE_INT at = 0, size; at < copy->size; at += size)
    {
      bool is_needed = true;
      size = MIN (copy->size - at, BITS_PER_WORD);
      for (HOST_WIDE_INT side : { copy->offset, copy->source_offset })
        if (side != ELSEWHERE)
          {
            const struct piece *piece = piece_at (pieces, side + at);
            size = MIN (size, piece ? piece->offset + piece->size - side - at
                                    : BITS_PER_UNIT);
            is_needed &= piece != NULL;
          }
      size = power_of_two_in (size);
      if (is_needed)
        moves->safe_push ({ at, size, NULL_TREE });
    }
}

static tree
repeat_byte (gimple_seq *code, tree type, tree byte)
{
  byte = gimple_convert (code, type,
                         gimple_convert (code, unsigned_char_type_node, byte));
  wide_int ones = wi::udiv_trunc (wi::max_value (type), UCHAR_MAX);
  return gimple_build (code, MULT_EXPR, type, byte,
                       wide_int_to_tree (type, ones));
}

static tree
read_move (gimple_seq *code, const vec<struct piece> &pieces,
           const struct local_access *copy, struct move move)
{
  tree type = bits_type (move.size), from = copy->copy.from;
  HOST_WIDE_INT offset = copy->source_offset + move.at;
  if (copy->source_offset != ELSEWHERE)
    return read_piece (code, piece_at (pieces, offset), offset, move.size,
                       type);
  if (!from)
    return repeat_byte (code, type, copy->copy.byte);
  if (TREE_CODE (from) == STRING_CST)
    {
      auto_vec<unsigned char, sizeof (uint64_t)> bytes;
      for (HOST_WIDE_INT bit = 0; bit < move.size; bit += BITS_PER_UNIT)
        bytes.safe_push (string_byte (from, (move.at + bit) / BITS_PER_UNIT));
      return native_interpret_expr (type, bytes.address (), bytes.length ());
    }
  return build_load (code, view_of (from, type, move.at));
}

/* All is read before anything is written, since the sides may overlap.  */

static void
build_copy (gimple_seq *code, const vec<struct piece> &pieces,
            const struct local_access *copy)
{
  auto_vec<struct move> moves;
  find_moves (pieces, copy, &moves);
  for (struct move &move : moves)
    move.value = read_move (code, pieces, copy, move);
  for (struct move move : moves)
    if (copy->offset == ELSEWHERE)
      gimple_seq_add_stmt (
          code, gimple_build_assign (
                    view_of (copy->copy.to, bits_type (move.size), move.at),
                    move.value));
    else
      write_piece (code, piece_at (pieces, copy->offset + move.at),
                   copy->offset + move.at, move.size, move.value);
}

static gimple_seq
build_fresh_start (const vec<struct piece> &pieces)
{
  gimple_seq code = NULL;
  for (const struct piece &piece : pieces)
    gimple_seq_add_stmt (
        &code, gimple_build_assign (piece.reg,
                                    build_zero_cst (TREE_TYPE (piece.reg))));
  return code;
}

static void
rewrite_access (tree variable, const vec<struct piece> &pieces,
                const struct local_access *access)
{
  gimple *statement = access->statement;
  const struct piece *piece = piece_at (pieces, access->offset);
  gimple_seq code = NULL;
  if (access->kind == LOCAL_COPY)
    build_copy (&code, pieces, access);
  else if (access->kind == LOCAL_STORE)
    write_piece (&code, piece, access->offset, access->size,
                 gimple_assign_rhs1 (statement));
  else if (access->kind == LOCAL_LOAD)
    {
      tree value = read_piece (&code, piece, access->offset, access->size,
                               access->type);
      gimple_seq_add_stmt (
          &code, gimple_build_assign (gimple_assign_lhs (statement), value));
    }
  else if (is_whole (gimple_assign_lhs (statement), variable)
           && is_in_loop (statement))
    code = build_fresh_start (pieces);
  replace_statement (statement, code);
}

/* Whether words would have to be moved a byte at a time.  */

static bool
has_slow_copy (const vec<struct local_access> &accesses)
{
  for (const struct local_access &access : accesses)
    for (tree side : { access.copy.to, access.copy.from })
      if (access.kind == LOCAL_COPY && side
          && get_object_alignment (side) < BITS_PER_WORD
          && targetm.slow_unaligned_access (word_mode,
                                            get_object_alignment (side))
          && TREE_CODE (get_base_address (side)) == MEM_REF)
        return true;
  return false;
}

/* Whether GCC keeps the whole of OPERAND, which may be null, in registers.  */

static bool
is_in_registers (tree operand)
{
  tree base = operand ? get_base_address (operand) : NULL_TREE;
  return base && auto_var_p (base) && !TREE_ADDRESSABLE (base)
         && DECL_MODE (base) != BLKmode;
}

/* Whether the pieces of VARIABLE would cost more than they save.  One that is
   in registers as it is saves no access to memory.  If it has several words,
   it costs each copy of it more moves.  Those of an argument or a result then
   tend to go through the stack, where a wide load has to wait for narrow
   stores.  */

static bool
is_better_whole (tree variable, const vec<struct local_access> &accesses)
{
  if (is_in_registers (variable)
      && size_of_type (TREE_TYPE (variable)) > UNITS_PER_WORD)
    for (const struct local_access &access : accesses)
      if (access.kind == LOCAL_COPY && access.copy.from
          && access.size > BITS_PER_WORD)
        return true;
  return false;
}

bool
scalarize_local (const struct local *local, bool last_round)
{
  auto_vec<struct local_access> accesses;
  bool is_used = false;
  for (gimple *statement : local->statements)
    {
      accesses.safe_push ({});
      if (!describe_access (statement, local->decl, &accesses.last ()))
        return false;
      is_used |= accesses.last ().kind != LOCAL_CLOBBER;
    }
  if (!is_used || has_slow_copy (accesses))
    return false;
  auto_vec<struct piece> pieces;
  struct subject subject
      = local_subject (local->decl, first_statement (local));
  struct verdict verdict
      = is_better_whole (local->decl, accesses) ? refused (REASON_COPIED_WHOLE)
        : subject.bytes <= MAX_SCALARIZED_BYTES
                && cut_into_pieces (local->decl, accesses, &pieces)
            ? both (ask_gate (&subject, TRANSFORM_SCALARIZE),
                    ask_collector (local->decl))
            : refused (REASON_TOO_MANY_PIECES);
  if (!allows (verdict) && last_round)
    remark_missed (&subject,
                   path_last (verdict.path).reason == REASON_COPIED_WHOLE
                       ? "stays whole"
                       : "stays in memory",
                   verdict);
  if (!allows (verdict) || last_round)
    return false;
  for (struct piece &piece : pieces)
    declare_piece (local->decl, &piece);
  for (const struct local_access &access : accesses)
    rewrite_access (local->decl, pieces, &access);
  insert_at_entry (build_fresh_start (pieces));
  remark_done (&subject, TRANSFORM_SCALARIZE, "is kept in registers");
  return true;
}
