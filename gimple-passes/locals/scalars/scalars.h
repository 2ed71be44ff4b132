/* What the files for scalars share.  */

#ifndef MEMOPT_LOCALS_SCALARS_SCALARS_H
#define MEMOPT_LOCALS_SCALARS_SCALARS_H

#include "locals/locals.h"

/* accesses.c: what one statement does to a local, by bit range.  */

enum local_access_kind
{
  LOCAL_LOAD,
  LOCAL_STORE,
  LOCAL_COPY, /* Or a fill.  */
  LOCAL_CLOBBER
};

/* The OFFSET of a side of a copy that is elsewhere.  */
#define ELSEWHERE (-1)

struct local_access
{
  enum local_access_kind kind;
  gimple *statement;
  HOST_WIDE_INT offset,
      size;  /* In bits.  For a copy, OFFSET is of its destination.  */
  tree type; /* Of a load or a store.  */
  struct copy copy;
  HOST_WIDE_INT source_offset;
};

/* Whether a value of TYPE is just its SIZE bits in memory.  */
bool is_plain_scalar (tree type, HOST_WIDE_INT size);

/* The TYPE at OFFSET bits into SIDE, a side of a copy that is elsewhere.  */
tree view_of (tree side, tree type, HOST_WIDE_INT offset);

/* If all that STATEMENT does with VARIABLE is at constant places, and could be
   done to registers, describe it and return true.  */
bool describe_access (gimple *statement, tree variable,
                      struct local_access *access);

/* If STATEMENT loads or stores one element of an array in VARIABLE, by an
   index that is not constant, and is otherwise like those, return the
   ARRAY_REF.  */
tree indexed_element (gimple *statement, tree variable);

/* The operand of the assignment STATEMENT that is in memory, if it is a scalar
   load or store that does nothing else.  */
tree *scalar_reference (gimple *statement);

/* pieces.c: the registers that stand for the bytes of a local.  */

/* OFFSET and SIZE are in bits, and are whole bytes.  */
struct piece
{
  HOST_WIDE_INT offset, size;
  /* The type of all its accesses, or null if they differ.  The register is
     then an unsigned integer, with the bytes in its low SIZE bits.  */
  tree type;
  tree reg;
};

/* Cut VARIABLE into PIECES, in order, such that each load and store among its
   ACCESSES lies in one, and all that is copied out lies in some.  Return false
   if that takes too many.  */
bool cut_into_pieces (tree variable, const vec<struct local_access> &accesses,
                      vec<struct piece> *pieces);

/* Give PIECE of VARIABLE its register.  */
void declare_piece (tree variable, struct piece *piece);

/* The largest power of two that is no more than SIZE, which is positive.  */

inline HOST_WIDE_INT
power_of_two_in (HOST_WIDE_INT size)
{
  return HOST_WIDE_INT_1 << MAX (floor_log2 (size), 0);
}

/* An unsigned integer type with room for SIZE bits.  */
tree bits_type (HOST_WIDE_INT size);

/* VALUE as a TYPE, with the same low bits.  One of the two is an integer.  */
tree reinterpret (gimple_seq *code, tree type, tree value);

/* Add to CODE what reads the SIZE bits at OFFSET, which are in PIECE, as a
   TYPE.  */
tree read_piece (gimple_seq *code, const struct piece *piece,
                 HOST_WIDE_INT offset, HOST_WIDE_INT size, tree type);

/* Likewise, to write VALUE there.  */
void write_piece (gimple_seq *code, const struct piece *piece,
                  HOST_WIDE_INT offset, HOST_WIDE_INT size, tree value);

/* alternatives.c: rewriting an access that may be to any of a few fixed
   places.  */

/* The access is to REFERENCE if the selector equals KEY.  */
struct alternative
{
  tree key, reference;
};

/* Replace the assignment STATEMENT by code that uses, for its operand at
   INDEX, the one of ALTERNATIVES that SELECTOR picks: the first if it picks
   none. They must all be parts of locals, so that any can be read and written
   back.  */
void expand_alternatives (gimple *statement, int index, tree selector,
                          const vec<struct alternative> &alternatives);

/* The steps of move_to_registers.  Each returns whether it changed the current
   function, and leaves that for its caller to tidy.  */

/* The largest local that is taken apart.  */
#define MAX_SCALARIZED_BYTES 128

/* These deal with LOCAL, which is ordinary and up to date.  */
bool select_between_locals (struct mention_table *mentions,
                            const struct local *local);
bool select_between_elements (const struct local *local);
bool keep_in_vector (const struct local *local);

/* If the limits are all that stand in the way, this says so when
   LAST_ROUND.  */
bool scalarize_local (const struct local *local, bool last_round);

#endif
