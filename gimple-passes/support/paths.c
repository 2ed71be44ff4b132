/* The table of hops that paths are made of.  */

#include "support/paths.h"

/* The most hops that a path keeps.  */
#define MAX_HOPS 16

static ARRAY (struct hop) hops;

static int
add_hop (struct hop hop)
{
  return ARRAY_PUSH (hops, hop) + 1;
}

struct hop
path_first (int path)
{
  const struct hop none = { REASON_NOT_UNDERSTOOD, 0, NULL, NO_PATH };
  return path == NO_PATH ? none : hops.at[path - 1];
}

struct hop
path_last (int path)
{
  struct hop hop = path_first (path);
  while (hop.next != NO_PATH)
    hop = path_first (hop.next);
  return hop;
}

static int
path_length (int path)
{
  int length = 0;
  for (; path != NO_PATH; path = path_first (path).next)
    length++;
  return length;
}

/* Return the first COUNT hops of PATH, followed by TAIL.  */

static int
copy_hops (int path, int count, int tail)
{
  if (path == NO_PATH || count <= 0)
    return tail;
  struct hop hop = path_first (path);
  hop.next = copy_hops (hop.next, count - 1, tail);
  return add_hop (hop);
}

int
path_new (enum reason reason, uint64_t place, const char *subject)
{
  return add_hop ((struct hop){ reason, place, subject, NO_PATH });
}

const char *
path_subject (const char *text, size_t length)
{
  static ARRAY (char *) subjects;
  int index = ARRAY_PUSH (subjects, copy_text (text, length));
  return subjects.at[index];
}

int
path_join (int first, int second)
{
  if (second == NO_PATH)
    return first;
  if (path_length (second) == MAX_HOPS)
    second = path_first (second).next;
  return copy_hops (first, MAX_HOPS - path_length (second), second);
}

int
path_conclude (int path, enum reason reason)
{
  struct hop last = path_last (path);
  last.reason = reason;
  return copy_hops (path, path_length (path) - 1, add_hop (last));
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
