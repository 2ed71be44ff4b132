/* scalars/ moves to registers the locals that GCC's SRA leaves in memory.

   It needs a function for which can_rearrange_frame holds.  It takes only a
   local whose every mention it can rewrite, and guarantees that each word that
   may be a pointer stays whole.  */

#ifndef MEMOPT_LOCALS_SCALARS_SCALARS_H
#define MEMOPT_LOCALS_SCALARS_SCALARS_H

#include "ir/gcc.h"

/* Move what can be moved of the current function's locals to registers.  */
void move_to_registers (void);

/* Have GCC build SSA form, and propagate the addresses that have come to
 * light.  */
void propagate_addresses (void);

bool has_scalarizable_slot (void);

/* Scalarize the current function, and return what is then to do.  */
unsigned scalarize_slots (void);

#endif
