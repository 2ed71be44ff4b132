/* How much code may take from a collected heap.  */

#ifndef MEMOPT_SAFETY_ALLOCATING_H
#define MEMOPT_SAFETY_ALLOCATING_H

#include "ir/gcc.h"

enum allocating
{
  ALLOCATES_NOTHING,
  ALLOCATES_FEW, /* No more blocks than some constant.  */
  /* Any number.  Waiting for another thread, which may allocate, counts.  */
  ALLOCATES_MANY
};

/* The sum of what the statements of one function allocate.  */
struct allocation_count
{
  enum allocating amount;
  int statements; /* How many allocate few blocks.  */
};

/* What one execution of STATEMENT, in the current function, may allocate.  */
enum allocating allocation_at (const gimple *statement);

/* Add to COUNT a statement of BLOCK that allocates AMOUNT each time.  Control
   only passes the blocks whose index is in WITHIN, unless that is null.  */
void count_allocation (struct allocation_count *count, enum allocating amount,
                       basic_block block, const_bitmap within = NULL);

#endif
