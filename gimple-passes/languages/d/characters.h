/* Appending a dchar to a string.  */

#ifndef MEMOPT_LANGUAGES_D_CHARACTERS_H
#define MEMOPT_LANGUAGES_D_CHARACTERS_H

/* Spell out each such append of the current function; return how many.  */
int expose_character_appends (void);

#endif
