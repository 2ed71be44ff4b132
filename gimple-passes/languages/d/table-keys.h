/* Keys that are put together for one insertion.  */

#ifndef MEMOPT_LANGUAGES_D_TABLE_KEYS_H
#define MEMOPT_LANGUAGES_D_TABLE_KEYS_H

/* Have the current function's tables keep a copy of each such key, made only
   when it is new.  Return how many there were.  */
int copy_new_keys (void);

#endif
