/* The gate that each rewrite asks before it changes anything, so that
   "disable" and "bisect" can turn any of them off.  */

#ifndef MEMOPT_SAFETY_GATE_H
#define MEMOPT_SAFETY_GATE_H

#include "report/remarks.h"

/* Whether TRANSFORMATION may be applied to SUBJECT.  */
struct verdict ask_settings (const struct subject *subject,
                             enum transformation transformation);

/* Likewise, for a caller that is about to apply it.  GCC first gives its
   warnings about the code as it is.  */
struct verdict ask_gate (const struct subject *subject,
                         enum transformation transformation);

/* Likewise, with a remark if it may not.  */
bool passes_gate (const struct subject *subject,
                  enum transformation transformation);

#endif
