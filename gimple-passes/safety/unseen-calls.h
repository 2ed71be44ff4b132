/* Whether code that is out of sight may call the program.  */

#ifndef MEMOPT_SAFETY_UNSEEN_CALLS_H
#define MEMOPT_SAFETY_UNSEEN_CALLS_H

#include "ir/gcc.h"

/* Whether a call of NODE may run code that is out of sight, and that has no
   model and is no leaf.  */
bool is_unseen (cgraph_node *node);

/* Whether that code may also call any function that it can reach.  */
bool may_lead_anywhere (cgraph_node *node);

#endif
