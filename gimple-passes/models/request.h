/* What one call of an allocator asks for.  */

#ifndef MEMOPT_MODELS_REQUEST_H
#define MEMOPT_MODELS_REQUEST_H

#include "report/remarks.h"
#include "models/hooks.h"
#include "models/matching.h"
#include "heap/rewrite/space.h"

/* A nonzero initial value, repeated every SIZE bytes: the scalar CONSTANT or
   the contents of VARIABLE.  If both are null, all is zero.  */
struct image
{
  HOST_WIDE_INT size;
  tree constant, variable;
};

struct request
{
  gcall *call;
  const struct model *model;
  const struct runtime *runtime; /* Null if the model says it all.  */
  bool has_known_type;
  /* Whether other storage can stand in for the block.  If not, the members
     below mean nothing.  */
  struct verdict verdict;
  /* The size is COUNT * FACTOR * UNIT.  FACTOR is usually null, and so is
     COUNT if the size depends on what is to be copied.  */
  tree count, factor;
  HOST_WIDE_INT unit;
  unsigned align;
  bool is_plain_data; /* Whether the collector does not scan it.  */
  /* Whether the block is an array of slices, each with a new block of its own.
     The other members then describe those *rows*.  */
  bool has_rows;
  bool has_plain_rows; /* Whether the collector scans only the slices.  */
  enum fill fill;
  struct image image; /* For FILL_INIT.  */
  int likely_parts;   /* A guess at the length of ROLE_PARTS, or 0.  */
};

enum content_kind
{
  CONTENT_DATA,  /* Bytes of which nothing is known.  */
  CONTENT_IMAGE, /* Those of the variable SOURCE.  */
  CONTENT_SLICE, /* The elements of the slice SOURCE.  */
  CONTENT_SLICES /* Those of each slice in the slice SOURCE.  */
};

/* Something that a new block holds, at any multiple of STRIDE.  */
struct content
{
  enum content_kind kind;
  tree source;
  HOST_WIDE_INT stride;
};

/* If CALL is one of an allocator, describe it and return true.  */
bool describe_request (gcall *call, struct request *request);

/* Describe all the allocations of the current function.  */
void find_requests (vec<struct request> *requests);

/* The argument of REQUEST's call that plays ROLE, or null.  */
tree request_argument (const struct request *request, enum role role);

bool request_has (const struct request *request, enum allocator_flag flag);

/* The alignment that a type of SIZE bytes may have, and that an allocator's
   size classes may then happen to give it.  */
unsigned alignment_by_size (HOST_WIDE_INT size);

/* Have the block of REQUEST aligned to the operand ALIGN, too.  */
struct verdict raise_alignment (struct request *request, tree align);

/* The size in bytes, or -1 if it is not a constant.  A size too large to state
   comes out as HOST_WIDE_INT_MAX.  */
HOST_WIDE_INT constant_size (const struct request *request);

/* Whether the block may be all that keeps some collected object alive.  */
bool may_be_an_owner (const struct request *request);

/* Whether the block has a spare byte that a program may have come to lean on.
   That happens with strings, not with zeroed records.  */
bool keeps_spare_byte (const struct request *request);

/* The bytes that a request for SIZE takes in a slot, and in a region; -1 if
   SIZE is negative or no other storage can serve it.  */
HOST_WIDE_INT room_in_slot (const struct request *request, HOST_WIDE_INT size);
HOST_WIDE_INT room_in_region (const struct request *request,
                              HOST_WIDE_INT size);

struct subject request_subject (const struct request *request);

#endif
