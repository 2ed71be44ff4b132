/* Finding the code that the lanes of a thread run side by side.  */

#ifndef MEMOPT_OFFLOAD_LANES_H
#define MEMOPT_OFFLOAD_LANES_H

#include "ir/gcc.h"

/* Note on each function what it has to do with lanes.  */
void find_lanes (void);

/* The set of "enum lanes" for STATEMENT, which is in the current function.  */
unsigned lanes_of_statement (gimple *statement);

#endif
