/* The variables that keep objects from the collector without being read.  */

#ifndef MEMOPT_SAFETY_ROOTS_H
#define MEMOPT_SAFETY_ROOTS_H

#include "ir/mentions.h"
#include "support/verdicts.h"

/* Whether STATEMENT stores what may be the address of a block, under any type.
   INTEGERS is from find_address_integers.  */
bool may_store_address (const gimple *statement, const_bitmap integers);

/* Whether the pointers in DECL, a variable of a frame, must stay where a
   collector sees them up to the end of its scope.  */
bool is_root (tree decl);

/* Whether its declaration alone makes it one.  */
bool is_declared_root (tree decl);

/* Whether the blocks from alloca in the current function may be roots.  */
bool are_allocas_roots (void);

/* An asm that is to stand before or after STATEMENT, and to read OBJECT unless
   that is null.  */
struct barrier
{
  gimple *statement;
  tree object;
  bool is_after;
};

/* Add to BARRIERS what keeps in memory each root of the current function that
   is passed to a virtual call, which GCC may come to resolve and inline.  */
void hold_roots_of_virtual_calls (vec<struct barrier> *barriers);

void insert_barriers (const vec<struct barrier> &barriers);

/* Make STORAGE, which memopt has added to a frame, a root.  */
void make_root (tree storage);

/* Whether the local DECL may be taken out of its place.  At the points in
   HELD, which may be null, the rewrite keeps its contents in scanned memory.
 */
struct verdict ask_collector (tree decl, const_sbitmap held = NULL);

/* Whether the current function has a root that memopt has not added.  */
bool has_programs_root (void);

/* Whether CALL may collect while the frame has a root, so that it must not be
   made a tail call.  */
bool needs_roots (const gcall *call);

/* Whether a new tail call in the current function could take a root away from
   a collection.  */
bool tail_call_may_drop_root (void);

/* Add to CALLS those of the current function that may collect under one of its
   roots, and that do not look like tail calls.  A rewrite must not open a tail
   call there.  */
void find_calls_under_roots (vec<gcall *> *calls);

#endif
