/* Program points: the places between the statements of a function, numbered
   so that a set of them is a bitmap.

   A block has a point for its PHIs, then one before each statement, then one
   at its end.  A statement's uid is the point before it.  Debug statements
   have none, so nothing here depends on -g.  */

#ifndef MEMOPT_IR_POINTS_H
#define MEMOPT_IR_POINTS_H

#include "ir/gcc.h"

struct points
{
  int count;
  vec<gimple *> statements; /* By point; null at either end of a block.  */
  vec<basic_block> blocks;  /* By point.  */
  vec<int> starts, ends;    /* By block index.  */
};

/* Number the points of the current function.  */
struct points *points_new (void);
void points_free (struct points *points);

/* Return an empty set of POINTS.  */
sbitmap point_set_new (const struct points *points);

/* The first point of SET after POINT, or 0.  */
int next_point (const_sbitmap set, int point);

/* Set POINT to each of SET in turn.  */
#define FOR_EACH_POINT(point, set)                                            \
  for (int point = next_point (set, 0); (point);                              \
       (point) = next_point (set, point))

/* Whether POINT is the last of its block.  */
bool is_block_end (const struct points *points, int point);

/* Whether every path to the point B passes A.  This needs dominators.  */
bool point_dominates (const struct points *points, int a, int b);

/* Return the points that control can reach from just after any of the
   statements at FROM, passing only points in WITHIN unless that is null.  */
sbitmap points_after (const struct points *points, const vec<int> &from,
                      const_sbitmap within);
sbitmap points_after (const struct points *points, int from,
                      const_sbitmap within);

/* Whether control can come back to POINT.  */
bool is_on_a_cycle (const struct points *points, int point);

/* Put LIST in order, and drop what it has twice.  */
void sort_points (vec<int> *list);

/* Add to SET the points from which control can reach one of USES without
   passing a statement in KILLS, which is sorted.  A statement that throws
   kills nothing.  */
void add_points_before (const struct points *points, const vec<int> &uses,
                        const vec<int> &kills, sbitmap set);

/* Where control leaves a set of points: just before POINT, or on EDGE if that
   is not null.  */
struct crossing
{
  int point;
  edge on_edge;
};

/* Add to CROSSINGS the places where control goes from a point in FROM to one
   that is not in STAYS.  Places that can hold no code are left out, and so
   are the edges of exceptions unless WITH_THROWS.  */
void find_crossings (const struct points *points, const_sbitmap from,
                     const_sbitmap stays, bool with_throws,
                     vec<struct crossing> *crossings);

/* Insert STATEMENT at CROSSING.  That takes gsi_commit_edge_inserts to
   finish.  */
void insert_at_crossing (const struct points *points, struct crossing crossing,
                         gimple *statement);

#endif
