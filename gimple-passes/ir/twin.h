/* Asking GCC what it makes of the code without memopt.

   A *twin* is a copy of the compiler's process in which every rewrite is off.
   It goes on from where it was forked, as stock GCC would, and writes no
   file.  */

#ifndef MEMOPT_IR_TWIN_H
#define MEMOPT_IR_TWIN_H

/* Fork a twin.  In that, return true.  In the original, wait for it to end,
   set *STATUS to what it exits with, and return false.  */
bool fork_twin (int *status);

/* Whether this process is a twin.  */
bool is_twin (void);

#endif
