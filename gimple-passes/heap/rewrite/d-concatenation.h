/* The slices that a D concatenation joins.  */

#ifndef MEMOPT_HEAP_REWRITE_D_CONCATENATION_H
#define MEMOPT_HEAP_REWRITE_D_CONCATENATION_H

#include "models/request.h"

/* Return how many elements REQUEST joins.  DETOUR goes round its call.  */
tree emit_total_length (struct detour *detour, const struct request *request);

/* Copy them to BLOCK.  */
void emit_concatenation (struct detour *detour, const struct request *request,
                         tree block);

#endif
