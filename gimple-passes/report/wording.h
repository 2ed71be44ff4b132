/* Subjects and escape paths as text.  Each function returns a new string.  */

#ifndef MEMOPT_REPORT_WORDING_H
#define MEMOPT_REPORT_WORDING_H

#include "report/subjects.h"
#include "support/paths.h"

/* A phrase such as "8-byte block from 'GC_malloc'".  */
char *describe_subject (const struct subject *subject);

/* A phrase such as "passed to 'keep', whose body is not visible".  */
char *describe_hop (struct hop hop);

/* The end of PATH as a clause, with its place.  */
char *describe_path_end (int path);

#endif
