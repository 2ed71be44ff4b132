/* The walk over the uses of SSA names, and what a use does with a pointer.  */

#ifndef MEMOPT_IR_USES_H
#define MEMOPT_IR_USES_H

#include "ir/gcc.h"

/* STATEMENT, which is no debug statement, uses NAME.  */
struct name_use
{
  gimple *statement;
  tree name;
  edge on_edge; /* For a PHI, the edge that NAME comes in on.  */
  tree derived; /* The name that the walk has followed from here, or null.  */
};

typedef auto_vec<struct name_use, 16> use_list;

/* Returns the name that USE computes, if a walk is to follow it.  */
typedef tree (*use_follower) (struct name_use use, const void *data);

/* Add to USES those of NAME.  */
void find_uses (tree name, vec<struct name_use> *uses);

/* Add to USES those of NAMES, and add to NAMES, once each, what FOLLOW returns
   for them when given DATA.  Give up, and return false, past LIMIT uses.  */
bool follow_uses (vec<tree> *names, use_follower follow, const void *data,
                  unsigned limit, vec<struct name_use> *uses);

/* A follower of the uses that only compute another address from a pointer.  */
tree derived_address (struct name_use use, const void * = NULL);

/* The pointer that REFERENCE, which may be any operand, is at some offset
   from; or null.  */
tree pointer_of (tree reference);

bool is_null_test (const gimple *use);

/* The size of the type through which the memory reference BASE is accessed.  A
   heap block may be smaller than that, if its last members go unused, but GCC
   assumes that no such access can be to a smaller variable.  */
HOST_WIDE_INT view_size (tree base);

#endif
