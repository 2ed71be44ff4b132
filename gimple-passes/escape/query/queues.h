/* Lists that grow at one end while they are dropped at the other.  */

#ifndef MEMOPT_ESCAPE_QUERY_QUEUES_H
#define MEMOPT_ESCAPE_QUERY_QUEUES_H

#include "escape/translate/program.h"
#include "ir/points.h"

/* Whether OBJECT, which is LIVE at some of POINTS, seems to be a node of one.
   SYMBOL is the current function.  */
bool seems_in_queue (const struct program *program,
                     const struct symbol *symbol, int object,
                     const struct points *points, const_sbitmap live);

#endif
