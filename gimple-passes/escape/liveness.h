/* When objects are in use.

   An object is live at a point if an SSA name or a local variable that leads
   to it may yet be read.  That is the whole truth only for objects that die in
   the function, since nothing else can lead to those.  */

#ifndef MEMOPT_LIVENESS_H
#define MEMOPT_LIVENESS_H

#include "escape/program.h"
#include "support/points.h"

struct liveness;

/* Prepare for questions about SYMBOL, which is the current function.  */
struct liveness *liveness_new (const struct symbol *symbol,
                               const struct points *points);
void liveness_free (struct liveness *liveness);

/* Return the points at which any of OBJECTS is live.  */
sbitmap live_points (const struct liveness *liveness, const vec<int> &objects);

#endif
