/* The passes that take objects off the heap.  */

#ifndef MEMOPT_HEAP_PASSES_H
#define MEMOPT_HEAP_PASSES_H

#include "ir/gcc.h"

/* Whether a sanitizer needs heap objects to stay where it can see them.  */

inline bool
heap_is_sanitized (void)
{
  return flag_sanitize
         & (SANITIZE_ADDRESS | SANITIZE_HWADDRESS | SANITIZE_LEAK);
}

/* These work on the current function, and return whether they changed it.
   A call that must stay for the sake of huge sizes is only dealt with at the
   LAST_CHANCE, since inlining may yet tell its size.  */
bool delete_dead_allocations (bool last_chance);
bool expose_new_objects (void);

/* This works on all functions, once inlining has been decided.  */
void promote_allocations (void);

/* If no transformation can apply, say so of each site of the current function.
   Even the analysis would change the order in which GCC inlines.  */
void remark_on_idleness (void);

/* Stop GCC from counting on what any function of the unit surely overwrites.
   Each function must then forget its own kills again, once it is optimized. */
void distrust_kills (void);
bool are_kills_distrusted (void);
void forget_own_kills (void);

/* The name of each variable that holds one promoted object at a time.  */
#define SLOT_NAME STORAGE_PREFIX "object"

bool has_scalarizable_slot (void);

/* Scalarize the current function, and return what is then to do.  */
unsigned scalarize_slots (void);

void plant_link_warning (void);
void remove_link_warnings (void);

#endif
