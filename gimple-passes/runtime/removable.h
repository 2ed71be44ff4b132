/* Where C and C++ let a call of malloc, new, free or delete be left out.  */

#ifndef MEMOPT_RUNTIME_REMOVABLE_H
#define MEMOPT_RUNTIME_REMOVABLE_H

#include "ir/gcc.h"
#include "support/paths.h"

/* Mark the calls of new and delete that may be, in the current function, which
   is as it was written.  */
void mark_removable_calls (void);

/* If the current function is a destructor of std::function, have GCC inline
   it everywhere.  */
void inline_function_destructor (void);

/* The alignment that -faligned-new=N has promised for CALL, or 0.  */
unsigned alignment_of_new (const gcall *call);

/* Why CALL, of one of those functions, must be made, or REASON_NONE.  */
enum reason reason_to_keep_call (const gcall *call);

#endif
