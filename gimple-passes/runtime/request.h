/* What one call of an allocator asks for.  */

#ifndef MEMOPT_RUNTIME_REQUEST_H
#define MEMOPT_RUNTIME_REQUEST_H

#include "runtime/d/types.h"
#include "runtime/registry.h"
#include "report/remarks.h"

/* What both collectors align every block to.  */
#define BLOCK_ALIGN 16

struct request
{
  gcall *call;
  const struct model *model;
  /* Why no other storage can stand in for the block.  If there is a reason,
     the members below mean nothing.  */
  enum reason refusal;
  /* The size is COUNT * FACTOR * UNIT.  FACTOR is usually null, and so is
     COUNT if the size depends on what is to be copied.  */
  tree count, factor;
  HOST_WIDE_INT unit;
  unsigned align;
  bool is_plain_data; /* Whether the collector does not scan it.  */
  enum fill fill;
  struct image image; /* For FILL_INIT.  */
  int likely_parts;   /* A guess at the length of ROLE_PARTS, or 0.  */
};

/* If CALL is one of an allocator, describe it and return true.  */
bool describe_request (gcall *call, struct request *request);

/* Describe all the allocations of the current function.  */
void find_requests (vec<struct request> *requests);

/* The argument of REQUEST's call that plays ROLE, or null.  */
tree request_argument (const struct request *request, enum role role);

bool request_has (const struct request *request, enum allocator_flag flag);

/* The size in bytes, or -1 if it is not a constant.  A size too large to state
   comes out as HOST_WIDE_INT_MAX.  */
HOST_WIDE_INT constant_size (const struct request *request);

/* Whether the block may be all that keeps some collected object alive.  */
bool may_be_an_owner (const struct request *request);

/* Whether the block has a spare byte that a program may have come to lean on.
   That happens with strings, not with zeroed records.  */
bool keeps_spare_byte (const struct request *request);

/* The bytes that a request for SIZE takes in a variable of its own, and in a
   region; -1 if SIZE is negative or no other storage can serve it.  */
HOST_WIDE_INT room_in_slot (const struct request *request, HOST_WIDE_INT size);
HOST_WIDE_INT room_in_region (const struct request *request,
                              HOST_WIDE_INT size);

struct subject request_subject (const struct request *request);

/* Whether FUNCTION is an allocator.  */
bool is_allocator (tree function);

/* Whether FUNCTION is an allocator that may have a collector behind it.  */
bool is_collected_allocator (tree function);

#endif
