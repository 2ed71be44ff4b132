/* Keeping the sizes that _FORTIFY_SOURCE checks against.  */

#ifndef MEMOPT_IR_OBJECT_SIZES_H
#define MEMOPT_IR_OBJECT_SIZES_H

#include "ir/gcc.h"

/* Whether the current function asks GCC for the size of an object.  */
bool asks_for_object_sizes (void);

/* Have the result of CALL keep the size that GCC knows it to have, whatever
   takes the place of CALL.  */
void keep_object_size (gcall *call);

/* Take what did that out of the current function.  */
void remove_size_calls (void);

#endif
