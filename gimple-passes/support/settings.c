/* The settings, their defaults, and the syntax of their values.  */

#include "support/settings.h"

#include <ctype.h>
#include <string.h>

struct settings settings = { .size_limit = 1024,
                             .frame_budget = 1024,
                             .spill_limit = 4 << 20,
                             .counted_limit = -1U,
                             .code_budget = 8,
                             .onchip_budget = 32 << 10,
                             .disabled = { [TRANSFORM_DANGLING] = true,
                                           [TRANSFORM_RESCUE] = true,
                                           [TRANSFORM_ZERO] = true,
                                           [TRANSFORM_SCRUB] = true,
                                           [TRANSFORM_LINT] = true,
                                           [TRANSFORM_ONCHIP] = true } };

const char *
transformation_name (enum transformation transformation)
{
  static const char *const names[] = {
#define TRANSFORMATION(id, name, help) name,
#include "support/transformations.def"
#undef TRANSFORMATION
  };
  return names[transformation];
}

unsigned
largest_stack_object (void)
{
  return settings.size_limit ? settings.size_limit : settings.frame_budget;
}

bool
is_idle (void)
{
  for (int i = 0; i < TRANSFORM_DANGLING; i++)
    if (!settings.disabled[i])
      return settings.bisecting && !settings.bisect.count;
  return true;
}

bool
overwrites_dead_objects (void)
{
  return settings.poison || !settings.disabled[TRANSFORM_SCRUB];
}

bool
bisect_selects (uint32_t hash)
{
  FOR_EACH_IN (range, settings.bisect)
    if (range->low <= hash && hash <= range->high)
      return true;
  return !settings.bisecting;
}

/* Read a number in BASE from *TEXT, and move past it.  */

static bool
take_number (const char **text, unsigned base, uint32_t most, uint32_t *number)
{
  const char *start = *text;
  uint64_t sum = 0;
  for (; base == 10 ? isdigit ((unsigned char)**text)
                    : isxdigit ((unsigned char)**text);
       ++*text)
    {
      int digit = tolower ((unsigned char)**text);
      sum = sum * base + (isdigit (digit) ? digit - '0' : digit - 'a' + 10);
      if (sum > most)
        return false;
    }
  *number = sum;
  return *text != start;
}

char *
parse_number (const char *text, unsigned most, unsigned *result)
{
  const char *rest = text;
  uint32_t number;
  if (!take_number (&rest, 10, most, &number) || *rest)
    return copy_text (text, strlen (text));
  *result = number;
  return NULL;
}

static bool
item_is (const char *item, size_t length, const char *name)
{
  return strlen (name) == length && memcmp (item, name, length) == 0;
}

char *
parse_transformations (const char *text, bool enable)
{
  for (size_t length;; text += length + 1)
    {
      bool known = false;
      length = strcspn (text, ",");
      for (int i = 0; i < TRANSFORMATION_COUNT; i++)
        if ((item_is (text, length, "all")
             && (!enable || i < TRANSFORM_DANGLING))
            || item_is (text, length, transformation_name (i)))
          {
            settings.disabled[i] = !enable;
            known = true;
          }
      if (!known)
        return copy_text (text, length);
      if (!text[length])
        return NULL;
    }
}

static bool
add_hash_range (const char *text, const char *end)
{
  struct hash_range range;
  if (!take_number (&text, 16, UINT32_MAX, &range.low))
    return false;
  range.high = range.low;
  if (*text == '-')
    {
      text++;
      if (!take_number (&text, 16, UINT32_MAX, &range.high))
        return false;
    }
  if (text != end || range.high < range.low)
    return false;
  ARRAY_PUSH (settings.bisect, range);
  return true;
}

char *
parse_bisect (const char *text)
{
  settings.bisecting = true;
  for (size_t length;; text += length + 1)
    {
      length = strcspn (text, ",");
      if (item_is (text, length, "all"))
        ARRAY_PUSH (settings.bisect, ((struct hash_range){ 0, UINT32_MAX }));
      else if (!item_is (text, length, "none")
               && !add_hash_range (text, text + length))
        return copy_text (text, length);
      if (!text[length])
        return NULL;
    }
}
