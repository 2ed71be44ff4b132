/* What the table's advice lacks for one build.  */

#ifndef MEMOPT_REPORT_ADVICE_H
#define MEMOPT_REPORT_ADVICE_H

#include "report/subjects.h"
#include "support/paths.h"

/* Whether -flto could change what HOP says.  */
bool could_link_time_help (struct hop hop);

/* If a model could, return a new string with the line to start from; else
 * null.  */
char *model_to_start_from (struct hop hop);

#endif
