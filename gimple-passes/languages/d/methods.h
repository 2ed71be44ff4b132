/* Virtual calls whose arguments are made for them.  */

#ifndef MEMOPT_LANGUAGES_D_METHODS_H
#define MEMOPT_LANGUAGES_D_METHODS_H

/* Have each such call of the current function try its likely body first.
   Return how many there were.  */
int call_likely_methods (void);

#endif
