/* Proving that a dead block keeps nothing from the collector.  */

#ifndef MEMOPT_HEAP_PLAN_PROOFS_H
#define MEMOPT_HEAP_PLAN_PROOFS_H

#include "heap/plan/planner.h"

/* Give CANDIDATE, which is measured, the first proof from its own on that
   holds if it gets the best of places.  Return false if none does.  */
bool choose_proof (const struct planner *planner, struct candidate *candidate);

/* Whether the proof of CANDIDATE holds in STORAGE, where it has been placed.
 */
bool is_proved_in (const struct planner *planner,
                   const struct candidate *candidate,
                   const struct storage *storage);

/* Return the points at which an alias of the cold slot SLOT is live.  */
sbitmap aliases_live (const struct points *points, const struct storage *slot);

/* Whether the block of REQUEST keeps nothing alive from the cold slot SLOT.
   Set that to be cleared if need be.  */
bool prove_cold_slot (const struct planner *planner,
                      const struct request *request, struct storage *slot);

#endif
