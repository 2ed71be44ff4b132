/* Verdicts: whether something may be done, and why not.

   Only the kind decides.  The path is for the user, so a missing explanation
   cannot allow anything, and neither can a verdict that is all zeros.  */

#ifndef MEMOPT_SUPPORT_VERDICTS_H
#define MEMOPT_SUPPORT_VERDICTS_H

#include "support/paths.h"

enum verdict_kind
{
  VERDICT_REFUSED,
  /* These three are about an object.  */
  VERDICT_ESCAPES,  /* Code that is not in sight may reach it.  */
  VERDICT_OUTLIVES, /* Only the function's callers can reach it.  */
  VERDICT_LOCAL,    /* It dies in the function, and may be in its frame.  */
  VERDICT_ALLOWED
};

struct verdict
{
  enum verdict_kind kind;
  int path;
};

static inline bool
allows (struct verdict verdict)
{
  return verdict.kind == VERDICT_LOCAL || verdict.kind == VERDICT_ALLOWED;
}

static inline struct verdict
allowed (void)
{
  const struct verdict verdict = { VERDICT_ALLOWED, NO_PATH };
  return verdict;
}

static inline struct verdict
refused (enum reason reason)
{
  const struct verdict verdict = { VERDICT_REFUSED, path_of_reason (reason) };
  return verdict;
}

static inline struct verdict
refused_if (bool is_refused, enum reason reason)
{
  return is_refused ? refused (reason) : allowed ();
}

/* The first of A and B that refuses, if either does.  */

static inline struct verdict
both (struct verdict a, struct verdict b)
{
  return allows (a) ? b : a;
}

#endif
