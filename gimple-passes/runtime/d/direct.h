/* Allocating what escapes straight from D's collector.  */

#ifndef MEMOPT_RUNTIME_D_DIRECT_H
#define MEMOPT_RUNTIME_D_DIRECT_H

/* Have the current function's hooks skipped where that is possible.  */
void call_collector_directly (void);

#endif
