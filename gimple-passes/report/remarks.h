/* report/ tells the user what became of each site and local: through
   -fopt-info, and in the records of the report.

   It needs only a subject and a verdict.  It guarantees that nothing it does
   depends on who listens: the code is the same with remarks as without.  A
   rewrite first asks the gate (gate.h), then acts, and then calls remark_done.
 */

#ifndef MEMOPT_REPORT_REMARKS_H
#define MEMOPT_REPORT_REMARKS_H

#include "report/subjects.h"
#include "support/settings.h"
#include "support/verdicts.h"

/* While MUTED, the remarks below say nothing.  */
void mute_remarks (bool muted);

/* Whether anyone would hear of a missed optimization.  */
bool is_anyone_listening (void);

/* Whether -fopt-info-note asks the current pass for the analysis's verdicts.
 */
bool are_verdicts_wanted (void);

/* Say that TRANSFORMATION has been applied to SUBJECT, with the given OUTCOME.
 */
void remark_done (const struct subject *subject,
                  enum transformation transformation, const char *outcome);

#define STAYS_ON_THE_HEAP "stays on the heap"

/* Say that SUBJECT has the given OUTCOME because VERDICT refuses more.  */
void remark_missed (const struct subject *subject, const char *outcome,
                    struct verdict verdict);

/* Say, among the missed optimizations, why SUBJECT needs no decision.  */
void remark_aside (const struct subject *subject, const char *text);

/* Say what the analysis alone has found of the object SUBJECT.  */
void remark_verdict (const struct subject *subject, struct verdict verdict);

#endif
