/* Telling GCC what is known about a new D object.  */

#ifndef MEMOPT_LANGUAGES_D_EXPOSE_H
#define MEMOPT_LANGUAGES_D_EXPOSE_H

/* This works on the current function.  */
void expose_new_objects (void);

#endif
