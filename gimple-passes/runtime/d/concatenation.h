/* The slices that a D concatenation joins.  */

#ifndef MEMOPT_RUNTIME_D_CONCATENATION_H
#define MEMOPT_RUNTIME_D_CONCATENATION_H

#include "runtime/request.h"
#include "ir/emitter.h"

/* A slice, and a place for the code that deals with it.  If that place is in a
   loop, it stands for each slice in turn.  */
struct part
{
  struct emitter code;
  tree length, pointer;
};

/* Emit a walk over the slices that REQUEST joins, if any, and add them to
   PARTS in order.  DETOUR goes round its call.  */
void emit_parts (struct detour *detour, const struct request *request,
                 vec<struct part> *parts);

/* The two fields of a D SLICE, as references.  */
tree slice_length (tree slice);
tree slice_pointer (tree slice);

#endif
