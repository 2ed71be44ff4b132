/* The variables that keep objects from the collector without being read.  */

#ifndef MEMOPT_ESCAPE_QUERY_COLLECTOR_H
#define MEMOPT_ESCAPE_QUERY_COLLECTOR_H

#include "ir/gcc.h"

/* Whether TYPE has a pointer, or integers that could hold one.  */
bool has_room_for_pointer (tree type);

/* Whether STATEMENT stores what may be the address of a block, under any type.
   INTEGERS is from find_address_integers.  */
bool may_store_address (const gimple *statement, const_bitmap integers);

/* Whether the pointers in DECL, a variable of a frame, must stay where a
   collector sees them up to the end of its scope.  */
bool is_root (tree decl);

/* Whether the blocks from alloca in the current function may be roots.  */
bool are_allocas_roots (void);

/* Keep in memory each root of the current function that is passed to a virtual
   call, which GCC may now resolve and inline.  Return whether there was one.
 */
bool hold_roots_of_virtual_calls (void);

/* Make STORAGE, which memopt has added to a frame, a root.  */
void make_root (tree storage);

/* Why the local DECL must stay as it is, or NO_PATH.  At the points in HELD,
   which may be null, the rewrite keeps its contents in scanned memory.  */
int refusal_by_collector (tree decl, const_sbitmap held = NULL);

/* Whether the current function has a root that memopt has not added.  */
bool has_programs_root (void);

/* Whether CALL may collect while the frame has a root, so that it must not be
   made a tail call.  */
bool needs_roots (const gcall *call);

/* Whether a new tail call in the current function could take a root away from
   a collection.  */
bool tail_call_may_drop_root (void);

/* Call this before taking calls out of the current function.  If it has a
   root, this keeps its other calls from becoming tail calls.  */
void keep_frame_for_roots (void);

#endif
