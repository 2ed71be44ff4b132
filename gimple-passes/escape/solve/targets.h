/* Sets of targets: what a value or a cell may point to.

   In a recursive structure many sets come to have the same few dozen targets,
   and most work is finding that one has nothing new for another.  So the first
   targets of a graph that meet in a set get a bit each, and a set notes which
   of them it has and which it is known to cover.  */

#ifndef MEMOPT_ESCAPE_SOLVE_TARGETS_H
#define MEMOPT_ESCAPE_SOLVE_TARGETS_H

#include "escape/solve/fields.h"

BEGIN_PLAIN_C

#define TARGET_BITS 64

struct target
{
  int object;
  struct displacement at;
  int constraint; /* The constraint that put it here.  */
  int step;       /* When it came here or was last widened.  */
  int bit;        /* For OBJECT and AT, or NO_INDEX.  */
};

typedef struct
{
  struct target *at;
  int count, capacity;
  /* MEMBERS is all ones if some target has no bit.  No set covers that.  */
  uint64_t members, covered;
} target_set;

/* By bit, the targets that have one.  */
struct target_bits
{
  struct target at[TARGET_BITS - 1];
  int count;
};

/* Bring the bits of SET up to date, after one of its targets has changed.  */
void number_targets (struct target_bits *bits, target_set *set);

/* Whether adding all of OTHER to SET surely changes nothing.  */

static inline bool
covers_all (const target_set *set, const target_set *other)
{
  return !(other->members & ~set->covered);
}

END_PLAIN_C

#endif
