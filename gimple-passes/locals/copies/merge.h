/* Merging a local with the other side of a copy, so that the copy can go.  */

#ifndef MEMOPT_LOCALS_COPIES_MERGE_H
#define MEMOPT_LOCALS_COPIES_MERGE_H

#include "locals/locals.h"

/* Statements are named by their points.  */
struct merge
{
  const struct frame *frame;
  struct copy copy;
  tree local;
  int variable; /* LOCAL, to the analysis.  */
  tree other;   /* The reference that is to take its place.  */
  auto_vec<int> mentions;
  sbitmap range; /* Where LOCAL holds something that matters.  */
  /* Whether it is only named in references, or handed to memcpy and the
     like.  */
  bool is_plain;

  /* What the checks find out.  */
  int anchor;                 /* Where the address of OTHER must be known.  */
  auto_vec<gimple *> hoisted; /* To move before ANCHOR, in this order.  */
  auto_vec<int> removed;
  auto_vec<int> overlapping; /* Copies that must become memmove.  */
};

/* Whether BASE is a variable of the frame whose address is never taken.  */

inline bool
is_private (tree base)
{
  return auto_var_p (base) && !TREE_ADDRESSABLE (base);
}

/* Fill in MERGE from its frame, copy, local and other side.  */
void prepare_merge (struct merge *merge);

/* What MERGE needs in either direction.  */
struct verdict can_merge (const struct merge *merge);

/* Whether the source can be read instead of the copy.  */
struct verdict can_forward (struct merge *merge);

/* Whether the value can be built in the destination.  */
struct verdict can_build_in_place (struct merge *merge);

void carry_out_merge (const struct merge *merge);

/* Whether the statement at POINT copies all of MERGE's local to its other
   side, if OUTWARD, or else the other way.  */
bool is_same_copy (const struct merge *merge, int point, bool outward);

/* Whether the reference OTHER is to ordinary memory, whose address can be
   taken.  */
bool is_addressable (tree other);

/* Whether the other side of MERGE is at a constant address.  */
bool has_fixed_address (const struct merge *merge);

/* Whether the other side of MERGE can be accessed by the types of its
   local.  */
bool has_same_type (const struct merge *merge);

/* Whether the other side of MERGE never changes.  */
bool is_constant_data (const struct merge *merge);

/* Whether the point ANCHOR comes before all mentions of MERGE's local, and
   nothing of the local is in use from before it.  */
bool is_anchor (const struct merge *merge, int anchor);

/* Whether STATEMENT may write the other side of MERGE, or, if READS_COUNT,
   read it.  A collection counts as a read, and as a write if it may overlook
   the other side.  */
bool may_touch_other_side (const struct merge *merge, gimple *statement,
                           bool reads_count);

/* constants.c: locals that only ever hold constants.  */

/* Whether LOCAL looks like a table, going by the statements that name it.  */
bool looks_constant (const struct local *local);

/* Replace LOCAL, which looks so, by static data if FRAME shows that to be
   safe.  Return whether that was done.  */
bool make_constant (const struct frame *frame, const struct local *local);

#endif
