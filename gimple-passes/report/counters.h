/* Counting, in the running program, what each site does.  */

#ifndef MEMOPT_REPORT_COUNTERS_H
#define MEMOPT_REPORT_COUNTERS_H

#include "report/subjects.h"

/* What is counted of a site.  */
enum count
{
  COUNT_MADE,    /* The blocks that it asks for.  */
  COUNT_ON_HEAP, /* Those that come from its allocator.  */
  COUNT_KINDS
};

/* Add to CODE what raises COUNT by AMOUNT for the allocator's call SITE.  */
void build_count (gimple_seq *code, const struct subject *site,
                  enum count count, tree amount);

/* Put the blocks of the site with the number ORIGIN that the call of SUBJECT
   hands out down to SUBJECT.  */
void count_handed_out (const struct subject *subject, uint32_t origin);

/* Have the program write its counts when it ends.  This needs a current
 * function.  */
void write_counts_at_exit (void);

#endif
