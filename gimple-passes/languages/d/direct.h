/* Allocating what escapes straight from D's collector.  */

#ifndef MEMOPT_LANGUAGES_D_DIRECT_H
#define MEMOPT_LANGUAGES_D_DIRECT_H

#include "ir/gcc.h"

/* Have the current function's hooks skipped where that is possible, and takes
   no more than ROOM bytes of its frame.  */
void call_collector_directly (HOST_WIDE_INT room);

#endif
