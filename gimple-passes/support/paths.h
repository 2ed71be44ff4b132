/* Escape paths: the explanations of verdicts.  A path is a list of hops, each
   a reason at a place in the source.  Paths never change, last as long as the
   compilation, and are named by index.  */

#ifndef MEMOPT_SUPPORT_PATHS_H
#define MEMOPT_SUPPORT_PATHS_H

#include "support/plain.h"

BEGIN_PLAIN_C

enum reason
{
  REASON_NONE,
#define REASON(group, name, text, advice) REASON_##name,
#include "support/reasons.def"
#undef REASON
  REASON_COUNT
};

#define NO_PATH 0

/* The most hops of a path that can be listed.  */
#define MAX_HOPS 16

struct hop
{
  enum reason reason;
  uint64_t place;      /* A location_t.  */
  const char *subject; /* What the reason's text names, or null.  */
};

struct hop_list
{
  struct hop at[MAX_HOPS];
  int count;
};

/* Return a path of one hop.  SUBJECT must outlive it.  */
int path_new (enum reason reason, uint64_t place, const char *subject);

/* Return the path that is just REASON, at no place.  */
int path_of_reason (enum reason reason);

/* Return a lasting copy of the LENGTH bytes at TEXT, to be a subject.  */
const char *path_subject (const char *text, size_t length);

/* Return FIRST followed by SECOND.  */
int path_join (int first, int second);

/* Return PATH with REASON as the reason of its last hop.  */
int path_conclude (int path, enum reason reason);

/* The last hop of PATH.  NO_PATH ends in REASON_NOT_UNDERSTOOD.  */
struct hop path_last (int path);

/* The hops of PATH.  A long path loses those just before its last.  */
struct hop_list path_hops (int path);

/* The name and the text of REASON in reasons.def.  */
const char *reason_name (enum reason reason);
const char *reason_text (enum reason reason);

/* Whether REASON completes "it is ...".  The others are whole clauses.  */
bool is_hop (enum reason reason);

END_PLAIN_C

#endif
