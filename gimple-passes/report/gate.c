/* Applying "disable" and "bisect".  */

#include "report/gate.h"

struct verdict
ask_gate (const struct subject *subject, enum transformation transformation)
{
  if (settings.disabled[transformation])
    return { VERDICT_REFUSED,
             path_new (REASON_DISABLED, UNKNOWN_LOCATION,
                       transformation_name (transformation)) };
  return refused_if (settings.bisecting
                         && !bisect_selects (rewrite_hash (subject)),
                     REASON_BISECTED);
}

bool
passes_gate (const struct subject *subject, enum transformation transformation)
{
  struct verdict verdict = ask_gate (subject, transformation);
  if (!allows (verdict))
    remark_missed (subject, "is left alone", verdict);
  return allows (verdict);
}
