/* Escape paths: the reasons behind decisions.  A path is an immutable list of
   hops, each a reason at a place in the source.  Escape paths last as long as
   the compilation and are named by index.  */

#ifndef MEMOPT_SUPPORT_PATHS_H
#define MEMOPT_SUPPORT_PATHS_H

#include "support/plain.h"

BEGIN_PLAIN_C

enum reason
{
  REASON_NONE,
#define REASON(name, text) REASON_##name,
#include "support/reasons.def"
#undef REASON
  REASON_COUNT
};

#define NO_PATH 0

struct hop
{
  enum reason reason;
  uint64_t place;      /* A location_t.  */
  const char *subject; /* What the reason's text names, or null.  */
  int next;
};

/* Return a path of one hop.  SUBJECT must outlive it.  */
int path_new (enum reason reason, uint64_t place, const char *subject);

/* Return a lasting copy of the LENGTH bytes at TEXT, to be a subject.  */
const char *path_subject (const char *text, size_t length);

/* Return FIRST followed by SECOND.  A long path loses hops from its middle,
   never its first or its last.  */
int path_join (int first, int second);

/* Return PATH with REASON as the reason of its last hop.  */
int path_conclude (int path, enum reason reason);

struct hop path_first (int path);
struct hop path_last (int path);

const char *reason_text (enum reason reason);

/* The name of REASON in reasons.def.  */
const char *reason_name (enum reason reason);

END_PLAIN_C

#endif
