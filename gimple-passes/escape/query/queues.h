/* Lists that grow at one end while they are dropped at the other.  */

#ifndef MEMOPT_ESCAPE_QUERY_QUEUES_H
#define MEMOPT_ESCAPE_QUERY_QUEUES_H

#include "escape/translate/program.h"

/* Whether OBJECT seems to be a node of one.  SYMBOL is the current function.
 */
bool seems_in_queue (const struct program *program,
                     const struct symbol *symbol, int object);

#endif
