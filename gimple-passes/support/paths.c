/* The table of paths.  The analysis joins many paths and few are ever shown,
   so a join only records its two parts.  */

#include "support/paths.h"

/* A single hop has neither part.  */
struct path
{
  int first, second;
  struct hop last;
};

static ARRAY (struct path) paths;

static int
add_path (int first, int second, struct hop last)
{
  return ARRAY_PUSH (paths, ((struct path){ first, second, last })) + 1;
}

struct hop
path_last (int path)
{
  const struct hop none = { REASON_NOT_UNDERSTOOD, 0, NULL };
  return path == NO_PATH ? none : paths.at[path - 1].last;
}

int
path_new (enum reason reason, uint64_t place, const char *subject)
{
  return add_path (NO_PATH, NO_PATH, (struct hop){ reason, place, subject });
}

int
path_of_reason (enum reason reason)
{
  static int known[REASON_COUNT];
  if (known[reason] == NO_PATH)
    known[reason] = path_new (reason, 0, NULL);
  return known[reason];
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
  if (first == NO_PATH || second == NO_PATH)
    return first == NO_PATH ? second : first;
  return add_path (first, second, path_last (second));
}

int
path_conclude (int path, enum reason reason)
{
  struct path changed
      = path == NO_PATH ? (struct path){ 0 } : paths.at[path - 1];
  changed.last.reason = reason;
  return add_path (changed.first, changed.second, changed.last);
}

static void
list_hops (int index, struct hop_list *list)
{
  const struct path *path = &paths.at[index - 1];
  if (path->first == NO_PATH)
    list->count++;
  else
    {
      list_hops (path->first, list);
      if (list->count < MAX_HOPS)
        list_hops (path->second, list);
    }
  list->at[list->count - 1] = path->last;
}

struct hop_list
path_hops (int path)
{
  struct hop_list list = { .count = 0 };
  if (path != NO_PATH)
    list_hops (path, &list);
  return list;
}

enum group
{
  GROUP_HOP,
  GROUP_BLOCK,
  GROUP_LOCAL,
  GROUP_DEVICE,
  GROUP_SETTING
};

static const struct
{
  enum group group;
  const char *name, *text;
} reasons[REASON_COUNT] = {
  { GROUP_SETTING, "NONE", "" },
#define REASON(group, name, text, advice) { GROUP_##group, #name, text },
#include "support/reasons.def"
#undef REASON
};

const char *
reason_name (enum reason reason)
{
  return reasons[reason].name;
}

const char *
reason_text (enum reason reason)
{
  return reasons[reason].text;
}

bool
is_hop (enum reason reason)
{
  return reasons[reason].group == GROUP_HOP;
}
