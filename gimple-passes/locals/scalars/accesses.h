/* What one statement does to a local, by bit range.  */

#ifndef MEMOPT_LOCALS_SCALARS_ACCESSES_H
#define MEMOPT_LOCALS_SCALARS_ACCESSES_H

#include "ir/byte-copies.h"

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

#endif
