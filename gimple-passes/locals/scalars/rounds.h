/* The steps of move_to_registers.  Each returns whether it changed the current
   function, and leaves that for its caller to tidy.  */

#ifndef MEMOPT_LOCALS_SCALARS_ROUNDS_H
#define MEMOPT_LOCALS_SCALARS_ROUNDS_H

#include "ir/mentions.h"

/* The largest local that is taken apart.  */
#define MAX_SCALARIZED_BYTES 128

/* These deal with LOCAL, which is ordinary and up to date.  */
bool select_between_locals (struct mention_table *mentions,
                            const struct local *local);
bool select_between_elements (const struct local *local);
bool keep_in_vector (const struct local *local);

/* If the limits are all that stand in the way, this says so when
   LAST_ROUND.  */
bool scalarize_local (const struct local *local, bool last_round);

#endif
