/* Freeing a block that is too large for the frame, where it dies.  */

#ifndef MEMOPT_DISPOSAL_H
#define MEMOPT_DISPOSAL_H

#include "heap/plan.h"
#include "support/emitter.h"

/* Add to the plan a disposal for each candidate that can have one.  */
void plan_disposals (struct planner *planner);

/* Have ALLOCATION leave its block in the register LARGE, if it is large.  */
void note_large_block (const struct allocation *allocation, tree large);

/* Free the block in LARGE, if there is one, by the means of MODEL.  */
void emit_disposal (struct emitter *code, const struct model *model,
                    tree large);

#endif
