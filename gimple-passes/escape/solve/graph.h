/* The points-to graph of one function: the solution of its facts.

   Two invariants make it safe to act on.

   1. If a value or a field can hold the address of an object at run time, the
      graph says so, or else it says that the object has escaped and that the
      value or field holds UNKNOWN_OBJECT.

   2. Whatever an escaped object holds has escaped too.

   So an object that has not escaped, and that neither the result nor the
   caller's memory leads to, is out of everyone's reach once the function
   returns.

   The graph ignores the order of statements.  It tells calls apart, since
   each gets its own instance of the callee's summary.  */

#ifndef MEMOPT_ESCAPE_SOLVE_GRAPH_H
#define MEMOPT_ESCAPE_SOLVE_GRAPH_H

#include "escape/solve/facts.h"
#include "escape/solve/targets.h"

BEGIN_PLAIN_C

enum object_kind
{
  OBJECT_UNKNOWN, /* Everything that has escaped.  */
  OBJECT_SYMBOL,  /* A function, or constant data.  */
  OBJECT_OUTSIDE, /* Whatever the caller has at some path from an input.  */
  OBJECT_FRESH    /* A variable or a block, made during this call.  */
};

#define UNKNOWN_OBJECT 0

typedef ARRAY (int) index_list;

/* The addresses that are stored in some fields of an object.  */
struct cell
{
  field_set fields;
  target_set targets;
};

/* What others may have put in some fields of an exposed object.  */
struct link
{
  field_set fields;
  int object;
};

/* Why an object has escaped or is visible: CONSTRAINT stored it in CONTAINER,
   or, if there is no container, did it directly.  REASON, if any, overrides
   the constraint's own.  */
struct first_hop
{
  int constraint, container;
  enum reason reason;
};

struct object
{
  enum object_kind kind;
  int id;
  int constraint; /* The constraint that made it, if any.  */
  unsigned marks;
  bool escaped;
  bool visible; /* Whether the caller can reach it.  */
  struct first_hop first_hop;
  struct first_hop heap_only_hop;
  field_set leaked; /* The fields whose contents escape.  */
  int leak_constraint;
  ARRAY (struct cell) cells;
  ARRAY (struct link) links;
  index_list readers; /* The loads from it.  */
  int node;           /* Its value in the summary, if it has one.  */
};

/* A fact of the function or of a callee, with its values renumbered.  */
struct constraint
{
  struct fact fact;
  int instance;     /* NO_INDEX for the function's own.  */
  int targets_seen; /* How many targets of FACT.OTHER it has dealt with.  */
  int step;         /* When it was last run.  */
  int outside;      /* The outside object that it has made, if any.  */
  bool queued;
  bool opened; /* For a call: whether its inputs all escape.  */
  bool widens; /* For a copy: whether an offset may be added any number of
                  times.  */
};

/* One use of a callee's summary.  */
struct instance
{
  int call; /* A constraint.  */
  int symbol;
  const struct facts *summary;
  int first_value;
  /* Whether the callee cannot be swapped for a changed copy.  */
  bool sealed;
  /* Whether it can be, as far as its frees go.  That also holds for the target
     of a call that is left to the caller, through callees that can.  */
  bool guards_frees;
};

struct value
{
  target_set targets;
  index_list users; /* The constraints to repeat when it grows.  */
};

struct difference
{
  int objects[2];
  int constraint;
};

struct points_to
{
  const struct facts *facts;
  ARRAY (struct constraint) constraints;
  index_list inputs;
  ARRAY (struct value) values;
  ARRAY (struct object) objects;
  ARRAY (struct instance) instances;
  /* The calls whose target only the caller knows.  */
  index_list pending;
  /* The differences of two outside objects, which only the caller can tell
     apart.  */
  ARRAY (struct difference) differences;
  /* Whether a limit was hit, so that the graph says nothing.  */
  bool gave_up;
};

void graph_free (struct points_to *graph);

/* The value in GRAPH for VALUE of the summary that INSTANCE uses.  */
int instance_value (const struct instance *instance, int value);

/* Whether some part of the caller's memory may hold many others.  The function
   then relinks a structure, whose parts its callers need not tell apart.  */
bool graph_is_tangled (const struct points_to *graph);

/* The fresh object whose address VALUE was defined as.  */
int graph_object_of (const struct points_to *graph, int value);

/* Whether OBJECT is a fresh one that is out of reach after the return.  */
bool graph_dies_here (const struct points_to *graph, int object);

/* The constraint of the function's own that leads to CONSTRAINT, which may be
   itself.  */
int graph_outermost_constraint (const struct points_to *graph, int constraint);

/* The calls that lead to CONSTRAINT, then its own path.  */
int graph_constraint_path (const struct points_to *graph, int constraint);

/* The path of an object with the given FIRST_HOP.  */
int graph_escape_path (const struct points_to *graph,
                       struct first_hop first_hop);

/* Return a new array with an entry set for each of the COUNT OBJECTS, and for
   each object that leads to one through any number of cells other than
   SKIPPED.  */
bool *graph_containers (const struct points_to *graph, const int *objects,
                        int count, const struct cell *skipped);

bool graph_may_point_to (const struct points_to *graph, int value, int object);

/* Whether VALUE may point to an object whose entry is set in OBJECTS.  */
bool value_meets (const struct points_to *graph, int value,
                  const bool *objects);

/* Whether any of TARGETS has its entry set in OBJECTS.  */
bool targets_meet (const target_set *targets, const bool *objects);

END_PLAIN_C

#endif
