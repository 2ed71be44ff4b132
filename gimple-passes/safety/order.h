/* Where a call of an allocator may be moved or added.  */

#ifndef MEMOPT_SAFETY_ORDER_H
#define MEMOPT_SAFETY_ORDER_H

#include "ir/points.h"

/* Whether no statement at the points in RANGE could tell on which side of it
   an allocator is called.  IS_OWN says,
   given DATA, whether an SSA name points to the block in question and to
   nothing else.  */
bool is_blind_to_allocators (const struct points *points, const_sbitmap range,
                             bool (*is_own) (tree pointer, const void *data),
                             const void *data);

#endif
