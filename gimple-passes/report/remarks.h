/* Telling the user what became of each site, through -fopt-info, and asking
   "bisect" and "disable" for leave to rewrite it.  */

#ifndef MEMOPT_REPORT_REMARKS_H
#define MEMOPT_REPORT_REMARKS_H

#include "ir/gcc.h"
#include "support/settings.h"
#include "support/paths.h"

/* An allocation as the function being compiled sees it, or something else that
   can be rewritten.  */
struct subject
{
  /* The allocator's call, or the statement that stands for it.  */
  gimple *call;
  /* Of the function that allocates, or of the thing itself; may be null.  */
  const char *name;
  const char *callee;  /* What CALL calls, if that is another function.  */
  location_t location; /* Where the allocator is called.  */
  HOST_WIDE_INT bytes; /* -1 if it is not a constant.  */
  const char *noun;    /* What it is, if not a block.  */
};

/* The local VARIABLE, as a subject of remarks at STATEMENT.  */
struct subject local_subject (tree variable, gimple *statement);

/* CALL itself, as a subject.  */
struct subject call_subject (gcall *call);

/* A path of just REASON.  */

inline int
refusal (enum reason reason)
{
  return path_new (reason, UNKNOWN_LOCATION, NULL);
}

/* While MUTED, the remarks below say nothing.  */
void mute_remarks (bool muted);

/* The name of DECL as the user knows it, or null if it has none.  The string
   lasts as long as the compilation.  */
const char *user_name (tree decl);

/* A hash that depends on nothing but the source, so that it is the same in
   every build of it.  */
uint32_t rewrite_hash (const struct subject *subject);

dump_user_location_t place_of (const struct subject *subject);

/* Whether anyone would hear of a missed optimization.  */
bool is_anyone_listening (void);

/* Whether -fopt-info-note asks the current pass for the analysis's verdicts.
 */
bool are_verdicts_wanted (void);

/* Return why TRANSFORMATION may not be applied to SUBJECT, or NO_PATH.  */
int refusal_by_settings (const struct subject *subject,
                         enum transformation transformation);

/* If TRANSFORMATION may be applied to SUBJECT, say that it now has the fate
   OUTCOME and return true.  Otherwise say why not.  */
bool announce (const struct subject *subject,
               enum transformation transformation, const char *outcome);

/* Say that SUBJECT now has the fate described by OUTCOME.  */
void remark_done (const struct subject *subject,
                  enum transformation transformation, const char *outcome);

/* Say that SUBJECT has the sad OUTCOME, for the reason at the end of PATH.  */
void remark_missed (const struct subject *subject, const char *outcome,
                    int path);

/* Say that SUBJECT stays on the heap, for the reason at the end of PATH.  */
void remark_refused (const struct subject *subject, int path);

/* Why the block of the call at PLACE stays on the heap, if the current
   function must not use the heap; or NO_PATH.  */
int refusal_at (location_t place);

/* The end of PATH as a clause, and one HOP as a phrase, in new strings.  */
char *describe_path_end (int path);
char *describe_hop (struct hop hop);

/* Say, among the missed optimizations, why SUBJECT needs no decision.  */
void remark_aside (const struct subject *subject, const char *text);

/* Say what the analysis alone has found.  */
void remark_verdict (const struct subject *subject, const char *verdict);

#endif
