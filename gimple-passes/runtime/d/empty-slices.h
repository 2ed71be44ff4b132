/* Null pointers that D passes to the C library.  */

#ifndef MEMOPT_RUNTIME_D_EMPTY_SLICES_H
#define MEMOPT_RUNTIME_D_EMPTY_SLICES_H

/* If the current function is D's, let its calls of built-in functions take
   null pointers.  */
void allow_empty_slices (void);

#endif
