/* The table of hops that trails are made of.  */

#include "support/paths.h"

/* The most hops that a trail keeps.  */
#define MAX_HOPS 16

static ARRAY (struct hop) hops;

static int
add_hop (struct hop hop)
{
  return ARRAY_PUSH (hops, hop) + 1;
}

struct hop
trail_first (int trail)
{
  const struct hop none = { REASON_NOT_UNDERSTOOD, 0, NULL, NO_TRAIL };
  return trail == NO_TRAIL ? none : hops.at[trail - 1];
}

struct hop
trail_last (int trail)
{
  struct hop hop = trail_first (trail);
  while (hop.next != NO_TRAIL)
    hop = trail_first (hop.next);
  return hop;
}

static int
trail_length (int trail)
{
  int length = 0;
  for (; trail != NO_TRAIL; trail = trail_first (trail).next)
    length++;
  return length;
}

/* Return the first COUNT hops of TRAIL, followed by TAIL.  */

static int
copy_hops (int trail, int count, int tail)
{
  if (trail == NO_TRAIL || count <= 0)
    return tail;
  struct hop hop = trail_first (trail);
  hop.next = copy_hops (hop.next, count - 1, tail);
  return add_hop (hop);
}

int
trail_new (enum reason reason, uint64_t place, const char *subject)
{
  return add_hop ((struct hop){ reason, place, subject, NO_TRAIL });
}

const char *
trail_subject (const char *text, size_t length)
{
  static ARRAY (char *) subjects;
  int index = ARRAY_PUSH (subjects, copy_text (text, length));
  return subjects.at[index];
}

int
trail_join (int first, int second)
{
  if (second == NO_TRAIL)
    return first;
  if (trail_length (second) == MAX_HOPS)
    second = trail_first (second).next;
  return copy_hops (first, MAX_HOPS - trail_length (second), second);
}

int
trail_conclude (int trail, enum reason reason)
{
  struct hop last = trail_last (trail);
  last.reason = reason;
  return copy_hops (trail, trail_length (trail) - 1, add_hop (last));
}

const char *
reason_text (enum reason reason)
{
  static const char *const texts[REASON_COUNT] = {
    "",
#define REASON(name, text) text,
#include "support/reasons.def"
#undef REASON
  };
  return texts[reason];
}

const char *
reason_name (enum reason reason)
{
  static const char *const names[] = {
    "NONE",
#define REASON(name, text) #name,
#include "support/reasons.def"
#undef REASON
  };
  return names[reason];
}
