/* Where in an object a pointer points, and which parts an access touches.

   Offsets are kept modulo FIELD_PERIOD bytes.  Two fields that lie a multiple
   of the period apart are taken for one, which loses precision but never a
   flow.  In return every set of fields fits in one integer, negative offsets
   need no special case, and the lattice of displacements is finite.  The
   period has many divisors, so that an index into an array of most element
   sizes keeps the element's fields apart.  */

#ifndef MEMOPT_ESCAPE_SOLVE_FIELDS_H
#define MEMOPT_ESCAPE_SOLVE_FIELDS_H

#include "support/plain.h"

BEGIN_PLAIN_C

#define FIELD_BYTES 4
#define FIELD_COUNT 120
#define FIELD_PERIOD 480

/* Bit N stands for the bytes from N * FIELD_BYTES on.  */
__extension__ typedef unsigned __int128 field_set;

#define ALL_FIELDS (((field_set)1 << FIELD_COUNT) - 1)

/* OFFSET plus any multiple of STRIDE.  STRIDE divides FIELD_PERIOD and exceeds
   OFFSET, so equal displacements have equal members.  With a SPAN, it leads
   into a member of so many bytes at that place, which no later displacement or
   access leaves.  */
struct displacement
{
  uint16_t offset;
  uint16_t stride : 10, span : 6;
};

#define MAX_SPAN 63

/* OFFSET plus any multiple of STRIDE; a STRIDE of 0 means just OFFSET.  */
struct displacement displacement_of (int64_t offset, uint64_t stride);

#define NO_DISPLACEMENT displacement_of (0, 0)
#define ANY_DISPLACEMENT displacement_of (0, 1)

/* Somewhere in the SPAN bytes at OFFSET, for good.  */
struct displacement displacement_into (int64_t offset, unsigned span);

/* A, then B.  */
struct displacement displacement_add (struct displacement a,
                                      struct displacement b);

/* The tightest displacement that covers both A and B.  */
struct displacement displacement_join (struct displacement a,
                                       struct displacement b);

static inline bool
displacement_equal (struct displacement a, struct displacement b)
{
  return a.offset == b.offset && a.stride == b.stride && a.span == b.span;
}

static inline bool
displacement_is_none (struct displacement at)
{
  return !at.offset && at.stride == FIELD_PERIOD && !at.span;
}

static inline bool
displacement_covers (struct displacement wide, struct displacement narrow)
{
  return displacement_equal (wide, narrow) || (wide.stride == 1 && !wide.span)
         || (narrow.span == wide.span && narrow.stride % wide.stride == 0
             && narrow.offset % wide.stride == wide.offset);
}

/* The fields that overlap the SIZE bytes at OFFSET.  */
field_set fields_of (int64_t offset, uint64_t size);

/* The fields touched by an access to FIELDS through a pointer at AT.  */
field_set fields_displace (field_set fields, struct displacement at);

/* FIELDS of a constant hold the address of SYMBOL plus AT, or, if SYMBOL is
   NO_INDEX, something unknown.  */
struct constant_field
{
  field_set fields;
  int symbol;
  struct displacement at;
};

typedef ARRAY (struct constant_field) constant_fields;

END_PLAIN_C

#endif
