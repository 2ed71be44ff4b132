/* Giving each link-time partition the bodies that it may have to copy.  */

#ifndef MEMOPT_LTO_IMPORTS_H
#define MEMOPT_LTO_IMPORTS_H

#include "escape/translate/program.h"

/* In the whole-program stage: grant the code budgets for PROGRAM, and make an
   import of each function that those pay for.  */
void create_imports (struct program *program);

/* In a partition: take charge of the imports, which then go away with the next
   removal of unused functions, and record in IMPORTS whose body each has.  */
void adopt_imports (hash_map<tree, cgraph_node *> *imports);

#endif
