/* What the memory for the current function's result may be.  */

#ifndef MEMOPT_SAFETY_RESULT_SLOT_H
#define MEMOPT_SAFETY_RESULT_SLOT_H

#include "ir/gcc.h"

/* Learn from the calls of the unit, once they are all rewritten.  */
void find_result_slots (void);

/* Whether the current function may reach its result slot by another name.
   GCC's alias oracle says that it never does.  */
bool result_slot_may_alias (void);

/* Keep each read of the current function ahead of the writes to a slot that
   may alias.  It may have been only a call of an allocator that kept it there.
 */
void fence_result_slot (void);

/* Whether the current function can write its result slot before STATEMENT
   rather than after it.  */
bool can_write_result_before (gimple *statement);

/* Whether that holds for all its statements.  */
bool can_write_result_anywhere (void);

/* Whether GCC may later put the local VARIABLE in its function's result
   slot.  */
bool may_become_result (tree variable);

/* GCC builds a local in the result slot only if nothing takes its address.
   Add to VARIABLES those of the current function that only this holds back.
 */
void find_results_held_back (vec<tree> *variables);

/* Note that a rewrite may have let go of VARIABLES, which were such.  */
void note_results_let_go (const vec<tree> &variables);

/* Hold those back again, unless the slot may be written at any time.  */
void hold_results_back (void);

#endif
