/* Loops that decode a string.  */

#ifndef MEMOPT_RUNTIME_D_DECODING_H
#define MEMOPT_RUNTIME_D_DECODING_H

/* Spell out each such loop of the current function; return how many.  */
int expose_decoding_loops (void);

#endif
