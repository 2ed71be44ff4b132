/* The list of runtimes, and the questions that all of them are asked.  */

#include "models/hooks.h"

#include "ir/notes.h"

static vec<struct runtime *> runtimes;

struct runtime *
add_runtime (void)
{
  return *runtimes.safe_push (XCNEW (struct runtime));
}

const vec<struct runtime *> &
all_runtimes (void)
{
  return runtimes;
}

bool
language_has (enum language_rule rule)
{
  FOR_EACH_RUNTIME (runtime, rules)
    if (runtime->rules () >> rule & 1)
      return true;
  return false;
}

HOST_WIDE_INT
constant_from (tree variable)
{
  HOST_WIDE_INT offset = -1;
  FOR_EACH_RUNTIME (runtime, constant_from)
    offset = MAX (offset, runtime->constant_from (variable));
  return offset;
}

unsigned
lanes_at (gimple *statement)
{
  FOR_EACH_RUNTIME (runtime, lanes_at)
    return runtime->lanes_at (statement);
  return 0;
}

unsigned
lanes_in (tree function)
{
  return note_number (function, NOTE_LANES);
}

#define DEFINE_QUESTION(hook)                                                 \
  bool hook (tree node)                                                       \
  {                                                                           \
    FOR_EACH_RUNTIME (runtime, hook)                                          \
      if (runtime->hook (node))                                               \
        return true;                                                          \
    return false;                                                             \
  }

DEFINE_QUESTION (has_one_definition)
DEFINE_QUESTION (allocates_few)
DEFINE_QUESTION (is_entry_point)
DEFINE_QUESTION (runs_destructor)
DEFINE_QUESTION (is_type_table)
DEFINE_QUESTION (casts_in_place)
DEFINE_QUESTION (is_plain_type)

HOST_WIDE_INT
closed_span (tree reference)
{
  FOR_EACH_RUNTIME (runtime, closed_span)
    if (HOST_WIDE_INT span = runtime->closed_span (reference))
      return span;
  return 0;
}

int
union_side (tree reference)
{
  FOR_EACH_RUNTIME (runtime, union_side)
    if (int side = runtime->union_side (reference))
      return side;
  return 0;
}
