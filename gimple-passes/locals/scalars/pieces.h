/* The registers that stand for the bytes of a local.  */

#ifndef MEMOPT_LOCALS_SCALARS_PIECES_H
#define MEMOPT_LOCALS_SCALARS_PIECES_H

#include "locals/scalars/accesses.h"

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

#endif
