/* Statements that copy or fill a known number of bytes, however they are
   written.  */

#ifndef MEMOPT_IR_BYTE_COPIES_H
#define MEMOPT_IR_BYTE_COPIES_H

#include "ir/gcc.h"

struct copy
{
  gimple *statement;
  tree to;   /* A reference.  */
  tree from; /* A reference or a string; null for a fill.  */
  tree byte; /* For a fill, an integer operand.  */
  HOST_WIDE_INT size;
};

/* If STATEMENT is an aggregate assignment, memcpy, memmove or memset of a
   constant size, and does nothing else, describe it and return true.  */
bool describe_copy (gimple *statement, struct copy *copy);

/* Whether STATEMENT treats all that its arguments point to as raw bytes, and
   hands no pointer on.  */
bool works_on_bytes (const gimple *statement);

/* If REFERENCE is at a constant place in a declaration, return that and
   set *OFFSET and *SIZE, in bits.  Otherwise return null.  */
tree fixed_part (tree reference, HOST_WIDE_INT *offset, HOST_WIDE_INT *size);

/* Whether REFERENCE is all of VARIABLE.  */
bool is_whole (tree reference, tree variable);

/* The byte at INDEX in the STRING_CST TEXT, which ends in any number of
   zeros.  */
unsigned char string_byte (tree text, HOST_WIDE_INT index);

#endif
