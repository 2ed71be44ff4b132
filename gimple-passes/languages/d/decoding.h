/* Loops that decode a string.  */

#ifndef MEMOPT_LANGUAGES_D_DECODING_H
#define MEMOPT_LANGUAGES_D_DECODING_H

/* Spell out each such loop of the current function; return how many.  */
int expose_decoding_loops (void);

#endif
