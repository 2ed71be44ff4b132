/* Making GCC forget what no longer holds once storage is reused.

   Restrict, ivdep and simd speak of objects, as do points-to sets, clobbers
   and the summaries of what a function overwrites.  GCC applies them to
   addresses, which is wrong once two objects use the same bytes, one after the
   other.  */

#ifndef MEMOPT_IR_FORGET_H
#define MEMOPT_IR_FORGET_H

#include "ir/gcc.h"

/* Take the access to BASE out of any restrict clique.  */
void leave_clique (tree base);

/* Do that for each access in STATEMENT: all of them if POINTERS is null, and
   otherwise those through the SSA names whose versions it has.  */
void forget_restrict (gimple *statement, const_bitmap pointers = NULL);

/* Let the rounds of each loop around STATEMENT depend on one another.  */
void forget_safelen (const gimple *statement);

/* Drop what GCC knew of where the current function's pointers point.  This
   must come before anything is folded.  */
void forget_points_to (void);

/* Remove CLOBBER, unless it is gone already.  */
void forget_clobber (gimple *clobber);

/* Stop GCC from counting on what any function of the unit surely overwrites.
   Each function must then call forget_own_kills, once it is optimized.  */
void forget_kills (void);
bool are_kills_forgotten (void);
void forget_own_kills (void);

#endif
