/* Making "reserve" safe for an array that druntime cannot append to.  */

#ifndef MEMOPT_RUNTIME_D_RESERVE_H
#define MEMOPT_RUNTIME_D_RESERVE_H

/* Return how many calls of the current function were changed.  */
int raise_reserves (void);

#endif
