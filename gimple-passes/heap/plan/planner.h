/* What the steps that plan one frame share.  */

#ifndef MEMOPT_HEAP_PLAN_PLANNER_H
#define MEMOPT_HEAP_PLAN_PLANNER_H

#include "escape/query/liveness.h"
#include "escape/query/objects.h"
#include "heap/plan/plan.h"
#include "heap/plan/kept-calls.h"

/* Why a block keeps nothing alive once it is dead, in the order of
   dead-blocks.c.  */
enum proof
{
  PROOF_NO_POINTERS,
  PROOF_CLEARED,
  PROOF_OLDER_LINKS,
  PROOF_COUNT
};

/* An object that could be in the frame.  */
struct candidate
{
  struct member member;
  struct subject subject;
  /* The request, if the function makes it itself; otherwise its call is null.
   */
  struct request request;
  sreal heat;
  struct verdict verdict; /* Whether it can simply be placed.  */
  HOST_WIDE_INT largest;  /* The size of the largest request, or -1.  */
  /* The least room that is of any use and the most that can be used, while one
     execution's objects live; MOST is -1 if there is no bound.  */
  HOST_WIDE_INT least, most;
  bool is_bounded; /* Whether MOST is enough for any request, and may be in a
                      frame.  */
  bool repeats; /* Whether many of its objects may be made while one lives.  */
  /* The size of a slot that can hold it, or -1 if it needs a region.  */
  HOST_WIDE_INT slot_size;
  HOST_WIDE_INT view; /* The least size of a variable that it is in.  */
  sbitmap live;
  bool is_held; /* Whether a root keeps it alive after its last use.  */
  int proof;    /* One of "enum proof".  */
  /* The calls that would be handed its region, or would test for it.  */
  vec<int> touches;
};

/* What is at hand while the current function is planned.  */
struct planner
{
  const struct program *program;
  const struct symbol *symbol;
  struct points *points;
  struct liveness *liveness;
  struct stack_room room;
  auto_vec<int> collections;  /* The points at which one may happen.  */
  sbitmap before_collections; /* Those that lead to one, for the markers.  */
  struct tail_calls tail_calls;
  auto_vec<struct candidate> candidates; /* Hottest first.  */
  /* The function's own sites that escape, though maybe not always.  */
  auto_vec<struct candidate> escaping_sites;
  struct frame_plan *frame;
};

/* Note that SUBJECT is to have the given OUTCOME, or is to stay on the heap.
 */
void decide (struct planner *planner, const struct subject *subject,
             enum transformation transformation, const char *outcome);
void refuse (struct planner *planner, const struct subject *subject,
             struct verdict verdict);

/* Refuse the candidates for which ASK says so, and keep the rest.  */
void sift_candidates (struct planner *planner,
                      struct verdict (*ask) (const struct planner *,
                                             struct candidate *));

/* The candidate whose object is OBJECT, or null.  */
const struct candidate *find_candidate (const struct planner *planner,
                                        int object);

/* Add a storage of KIND to the frame, and return its index.  */
int add_storage (struct planner *planner, enum storage_kind kind);

#endif
