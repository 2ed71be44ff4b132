/* Which calls stock GCC makes tail calls.  */

#ifndef MEMOPT_SAFETY_STOCK_TAILS_H
#define MEMOPT_SAFETY_STOCK_TAILS_H

#include "ir/gcc.h"

void register_stock_tails (const char *plugin_name);

/* Say that the calls of NODE, which has its body, may be asked about.  */
void expect_tail_questions (cgraph_node *node);

/* Whether GCC makes a jump or a loop of CALL, if nothing more is rewritten.
   This errs toward yes.  */
bool is_stock_tail_call (gcall *call);

/* In the twin that finds that out: whether it needs the current function; and
   note the tail calls of that, which is then no longer needed.  */
bool is_finding_tails (void);
bool is_needed_for_tails (void);
void note_stock_tails (void);

#endif
