/* When objects are in use.

   An object is live at a point if an SSA name or a local variable that leads
   to it may yet be read.  That is the whole truth only for objects that die in
   the function, since nothing else can lead to those.  */

#ifndef MEMOPT_ESCAPE_QUERY_LIVENESS_H
#define MEMOPT_ESCAPE_QUERY_LIVENESS_H

#include "escape/translate/program.h"
#include "ir/mentions.h"

struct cell;
struct liveness;

/* Prepare for questions about SYMBOL, which is the current function.  */
struct liveness *liveness_new (const struct symbol *symbol,
                               const struct points *points);
void liveness_free (struct liveness *self);

/* The entry for DECL in the function's table of mentions.  */
const struct local *mentions_of (const struct liveness *self, tree decl);

/* Return the points at which any of OBJECTS is live, other than through the
   cell SKIPPED.  */
sbitmap live_points (const struct liveness *self, const vec<int> &objects,
                     const struct cell *skipped = NULL);

/* Return the points from which one of NEEDS can be reached while a variable
   that passes TEST still leads to one of OBJECTS.  */
sbitmap points_held (const struct liveness *self, const vec<int> &objects,
                     bool (*test) (tree variable), const vec<int> &needs);

/* The index of DECL among the translation's variables, or NO_INDEX.  */
int variable_index (struct liveness *self, tree decl);

/* Return the points at which the variable at INDEX is named, holds something
   that may be read, or can be reached through a live pointer.  */
sbitmap points_in_use (const struct liveness *self, int index);

/* Add to LIVE the points at which the SSA name NAME is live.  */
void add_name (const struct points *points, tree name, sbitmap live);

/* Add to POINTERS the names and the words of variables that are live at POINT
   and may point to OBJECTS.  Return false if those objects can also be reached
   there in another way, besides through one another.  */
bool find_live_pointers (const struct liveness *self, const vec<int> &objects,
                         int point, vec<tree> *pointers);

#endif
