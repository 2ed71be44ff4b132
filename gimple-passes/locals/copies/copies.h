/* copies/ removes copies of aggregates, by letting a local share its bytes
   with the other side or with constant data.

   It needs a function for which can_rearrange_frame holds.  It guarantees that
   no access, comparison of addresses or collection can tell the difference. */

#ifndef MEMOPT_LOCALS_COPIES_COPIES_H
#define MEMOPT_LOCALS_COPIES_COPIES_H

#include "escape/translate/program.h"

/* Remove copies from the current function.  LOCALS has its callees' summaries.
 */
void forward_copies (struct program *locals);

#endif
