/* Which arrays can be given the capacity that the program reserves.  */

#ifndef MEMOPT_ESCAPE_QUERY_RESERVES_H
#define MEMOPT_ESCAPE_QUERY_RESERVES_H

#include "escape/translate/program.h"
#include "ir/points.h"

/* Number the growths of SYMBOL, the current function, whose slice keeps a
   capacity.  Keep any other array that is reserved on the heap.  */
void check_reserves (const struct symbol *symbol, const struct points *points);

#endif
