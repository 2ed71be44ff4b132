/* The report: a file of JSON Lines for each unit or partition, with a record
   for each decision.  docs/report.md describes the format.  */

#ifndef MEMOPT_REPORT_RECORDS_H
#define MEMOPT_REPORT_RECORDS_H

#include "report/subjects.h"

#define REPORT_FORMAT_VERSION 1

/* Have the report go in FOLDER, which is made if need be.  */
void start_report (const char *plugin_name, const char *folder);

bool is_reporting (void);

/* The absolute path of the file that a run adds its counts to, in a new
 * string.  */
char *counts_path (void);

/* Record whether the user's model NAME has matched a call.  */
void record_model (const char *name, bool is_used);

/* Record that SUBJECT, in the current function, has the given OUTCOME: by the
   TRANSFORMATION, or, if that is null, for the reason at the end of PATH.  */
void record_decision (const struct subject *subject,
                      const char *transformation, const char *outcome,
                      int path);

#endif
