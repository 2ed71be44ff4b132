/* Null pointers that D passes to the C library.  */

#ifndef MEMOPT_LANGUAGES_D_EMPTY_SLICES_H
#define MEMOPT_LANGUAGES_D_EMPTY_SLICES_H

/* Let the current function's calls of built-in functions take null
   pointers.  */
void allow_empty_slices (void);

#endif
