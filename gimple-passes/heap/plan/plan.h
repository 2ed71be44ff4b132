/* The plan for one function: which objects go where in its frame.

   A plan is made from the function's graph, and names statements by their
   points.  It is carried out in the function itself and in each copy of it. */

#ifndef MEMOPT_HEAP_PLAN_PLAN_H
#define MEMOPT_HEAP_PLAN_PLAN_H

#include "escape/query/liveness.h"
#include "escape/query/stack.h"
#include "escape/solve/summary.h"
#include "runtime/request.h"

enum storage_kind
{
  STORAGE_SLOT,   /* Holds one of its OBJECTS at a time.  */
  STORAGE_REGION, /* Holds any number, one after another, while they fit.  */
  STORAGE_COLD_SLOT, /* Holds the block of SITE until that escapes.  */
  STORAGE_EARLY_FREE /* Points to the heap block of SITE, to free it by MODEL.
                      */
};

/* A variable of the frame.  */
struct storage
{
  enum storage_kind kind;
  bool is_lent;   /* Whether a callee gets it, so that it needs a header.  */
  bool is_root;   /* Whether a collector must see all that is stored in it.  */
  bool is_parked; /* For a disposal, whether the free waits for the site.  */
  unsigned size, align;
  vec<int> objects;
  int site; /* A point.  For a region, where it is recycled; 0 if it is not. */
  const struct model *model;
  vec<int> uses; /* For a cold slot, the points that may need it.  */
  /* For a region that is recycled: the pointers that are live at SITE, and
     whether its objects point to one another.  */
  vec<tree> roots;
  bool is_linked;
};

enum marker_kind
{
  MARKER_OPEN, /* Before its first use.  */
  MARKER_TURN, /* A round of a loop starts.  The marker's inputs are the
                  roots.  */
  /* All that was in the storage, from the marker's level on, has died.  */
  MARKER_DEATH,
  /* Before and after a call that may take room for the marker's level.  */
  MARKER_HOLD,
  MARKER_RAISE,
  MARKER_SHOW, /* A collector must see what is in the storage here.  */
  MARKER_END   /* The storage will not be used again.  */
};

/* A statement that holds a place in the function until it is rewritten.  */
struct marker
{
  enum marker_kind kind;
  int storage, level;
};

struct plan
{
  const struct symbol *symbol;
  vec<struct storage> storage;
  vec<struct marker> markers; /* The uid of marker N is POINT_COUNT + N.  */
  int point_count;
  HOST_WIDE_INT gain; /* What it adds to the stack, in bytes.  */
};

/* An object that dies in the function, and so could be in its frame.  */
struct candidate
{
  int object;
  int rows;  /* If it is a D matrix, the object for its rows.  */
  int point; /* Of the call that makes it.  */
  struct subject subject;
  /* The allocation, if the function makes it itself; otherwise its call is
     null.  */
  struct request request;
  sreal heat;
  int refusal;           /* A path, if it cannot simply be placed.  */
  HOST_WIDE_INT largest; /* The size of the largest request, or -1.  */
  /* The least room that is of any use and the most that can be used, while one
     execution's objects live; MOST is -1 if there is no bound.  */
  HOST_WIDE_INT least, most;
  /* The size of a slot that can hold it, or -1 if it needs a region.  */
  HOST_WIDE_INT slot_size;
  HOST_WIDE_INT view; /* The least size of a variable that it is in.  */
  sbitmap live;
  bool is_held; /* Whether a root keeps it alive after its last use.  */
  /* The calls that would be handed its region, or would test for it.  */
  vec<int> touches;
};

struct clones;

/* What is at hand while one function is planned.  It is the current one.  */
struct planner
{
  const struct program *program;
  const struct symbol *symbol;
  struct clones *clones;
  struct points *points;
  struct liveness *liveness;
  struct stack_room room;
  auto_vec<int> collections; /* The points at which one may happen.  */
  auto_vec<int>
      required_tail_calls; /* The points of calls that must stay tail calls. */
  /* Those of tail calls that may be given up, and the bytes that it costs.  */
  auto_vec<int> optional_tail_calls;
  HOST_WIDE_INT price_of_tail_call;
  /* Whether it may end by calling itself.  GCC would make that a loop, which
     could carry the address of a slot past the end of its life.  */
  bool tail_calls_itself;
  auto_vec<struct candidate> candidates; /* Hottest first.  */
  /* The function's own sites that escape, though maybe not always.  */
  auto_vec<struct candidate> escaping_sites;
  struct plan *plan;
};

/* Return the plan for SYMBOL, or null if it puts nothing in the frame, and say
   what becomes of each site.  This adds the markers to the function.  */
struct plan *make_plan (const struct program *program,
                        const struct symbol *symbol, struct clones *clones,
                        struct stack_room room);
void plan_free (struct plan *plan);

/* The steps of make_plan.  */
void find_candidates (struct planner *planner);
void measure_candidate (const struct planner *planner,
                        struct candidate *candidate);
void place_candidates (struct planner *planner);
void insert_markers (struct planner *planner);

/* Add the objects of CANDIDATE to OBJECTS.  */
void add_objects (const struct candidate *candidate, vec<int> *objects);

/* Whether an object made at one of the points MADE can still be LIVE when
   control comes to one of the points AGAIN.  */
bool survives_until (const struct points *points, const vec<int> &made,
                     const_sbitmap live, const vec<int> &again);

#endif
