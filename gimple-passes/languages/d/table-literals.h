/* Associative arrays that are built again and again, only to be read.  */

#ifndef MEMOPT_LANGUAGES_D_TABLE_LITERALS_H
#define MEMOPT_LANGUAGES_D_TABLE_LITERALS_H

/* Build each such literal of the current function once; return how many.  */
int share_table_literals (void);

#endif
