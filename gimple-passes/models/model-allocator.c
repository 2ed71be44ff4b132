/* Parsing the clauses "allocates", "resizes" and "grows" of a model.  */

#include "models/model-line.h"

/* These tables follow the order of their enums.  */
static const char *const role_names[ROLE_TOTAL]
    = { "size",   "count", "align",   "kind",  "bits",
        "string", "class", "item",    "array", "first",
        "second", "parts", "lengths", "block", "length" };
static const char *const helper_names[HELPER_TOTAL]
    = { "release", "base", "zeroed", "plain", "collections" };
static const char *const flag_names[]
    = { "throws",         "null-if-empty", "spare-byte",
        "aligns-to-size", "never-empty",   "pointer-free" };
static const char *const fill_names[] = { "none", "zero", "init" };
static const char *const result_names[]
    = { "pointer", "slice", "block", "capacity" };

#define ROLE(name) (1U << ROLE_##name)
#define TYPE_ROLES (ROLE (CLASS) | ROLE (ITEM) | ROLE (ARRAY))

/* The sets of roles that say how large a block is.  */
static const struct
{
  enum allocator_kind kind;
  unsigned required, optional;
} signatures[] = {
  { ALLOCATOR_NEW, ROLE (SIZE),
    ROLE (COUNT) | ROLE (ALIGN) | ROLE (KIND) | ROLE (BITS) },
  { ALLOCATOR_NEW, ROLE (STRING), ROLE (SIZE) },
  { ALLOCATOR_NEW, ROLE (CLASS), 0 },
  { ALLOCATOR_NEW, ROLE (ITEM), 0 },
  { ALLOCATOR_NEW, ROLE (ARRAY) | ROLE (COUNT), 0 },
  { ALLOCATOR_NEW, ROLE (ARRAY) | ROLE (FIRST) | ROLE (SECOND), 0 },
  { ALLOCATOR_NEW, ROLE (ARRAY) | ROLE (PARTS), 0 },
  { ALLOCATOR_NEW, ROLE (ARRAY) | ROLE (LENGTHS), 0 },
  { ALLOCATOR_RESIZE, ROLE (BLOCK) | ROLE (SIZE), 0 },
  { ALLOCATOR_GROW, ROLE (BLOCK) | ROLE (ARRAY) | ROLE (COUNT), 0 },
  { ALLOCATOR_GROW, ROLE (BLOCK) | ROLE (ARRAY) | ROLE (FIRST), 0 },
  { ALLOCATOR_GROW, ROLE (BLOCK) | ROLE (ARRAY) | ROLE (LENGTH), 0 },
};

static bool
parse_choice (struct line *line, const char *const *choices, int count,
              const char *wanted, int *choice)
{
  struct word word = line_word (line);
  *choice = word_choice (word, choices, count);
  return *choice != NO_INDEX
         || line_fail (line, "expected %s, not '%.*s'", wanted, SHOWN (word));
}

static bool
parse_size_classes (struct line *line, struct allocator *allocator)
{
  unsigned previous = 0;
  allocator->size_class_count = 0;
  do
    {
      unsigned size;
      if (!line_number (line, &size))
        return false;
      if (size <= previous)
        return line_fail (line, "the sizes must rise, from 1 up");
      if (allocator->size_class_count == MAX_SIZE_CLASSES)
        return line_fail (line, "more than %d sizes", MAX_SIZE_CLASSES);
      allocator->size_classes[allocator->size_class_count++] = previous = size;
    }
  while (line_take (line, ","));
  return true;
}

static bool
parse_helper (struct line *line, char **helper)
{
  struct word name = line_word (line);
  if (!name.length)
    return line_expected (line, "the name of a function");
  *helper = copy_text (name.text, name.length);
  return true;
}

static bool
parse_value (struct line *line, struct allocator *allocator, struct word key)
{
  int role = word_choice (key, role_names, ROLE_TOTAL);
  int helper = word_choice (key, helper_names, HELPER_TOTAL);
  if ((role != NO_INDEX && allocator->roles[role] != NO_INDEX)
      || (helper != NO_INDEX && allocator->helpers[helper]))
    return line_fail (line, "'%.*s' is given twice", SHOWN (key));
  if (role != NO_INDEX)
    return line_parameter (line, &allocator->roles[role]);
  if (helper != NO_INDEX)
    return parse_helper (line, &allocator->helpers[helper]);
  if (word_is (key, "sizes"))
    return parse_size_classes (line, allocator);

  int choice = 0;
  if (word_is (key, "fill")
      && parse_choice (line, fill_names, COUNT_OF (fill_names),
                       "none, zero or init", &choice))
    allocator->fill = choice;
  else if (word_is (key, "result")
           && parse_choice (line, result_names, COUNT_OF (result_names),
                            "pointer, slice, block or capacity", &choice))
    allocator->result = choice;
  else if (choice != NO_INDEX)
    return line_fail (line, "unknown setting '%.*s'", SHOWN (key));
  return choice != NO_INDEX;
}

static bool
parse_setting (struct line *line, struct allocator *allocator)
{
  struct word key = line_word (line);
  if (!key.length)
    return line_expected (line, "a setting");
  if (line_take (line, "="))
    return parse_value (line, allocator, key);
  int flag = word_choice (key, flag_names, COUNT_OF (flag_names));
  if (flag == NO_INDEX)
    return line_fail (line, "unknown flag '%.*s'; a setting is KEY=VALUE",
                      SHOWN (key));
  allocator->flags |= 1U << flag;
  return true;
}

static bool
has_known_signature (enum allocator_kind kind, unsigned roles)
{
  for (int i = 0; i < COUNT_OF (signatures); i++)
    if (signatures[i].kind == kind
        && (roles & ~signatures[i].optional) == signatures[i].required)
      return true;
  return false;
}

static bool
check_allocator (struct line *line, const struct allocator *allocator)
{
  unsigned roles = 0;
  for (int role = 0; role < ROLE_TOTAL; role++)
    roles |= (unsigned)(allocator->roles[role] != NO_INDEX) << role;
  if (!has_known_signature (allocator->kind, roles))
    return line_fail (line, "these settings do not say how large the block "
                            "is; the simplest form is 'allocates size=NAME'");
  if (allocator->fill == FILL_INIT && !(roles & TYPE_ROLES))
    return line_fail (line, "fill=init needs class=, item= or array=");
  if (allocator->result == RESULT_SLICE && !(roles & ROLE (ARRAY)))
    return line_fail (line, "result=slice needs array=");
  if (allocator->result == RESULT_CAPACITY)
    return (roles & ROLE (LENGTH))
           || line_fail (line, "result=capacity needs length=");
  if (allocator->result != RESULT_SLICE && (roles & ROLE (ARRAY))
      && (allocator->kind == ALLOCATOR_GROW || !(roles & ROLE (COUNT))))
    return line_fail (line, "these settings need result=slice");
  if (allocator->result == RESULT_BLOCK
      && !((roles & ROLE (BITS)) && allocator->size_class_count))
    return line_fail (line, "result=block needs bits= and sizes=");
  if (allocator->kind == ALLOCATOR_RESIZE
      && !(allocator->helpers[HELPER_ZEROED]
           && allocator->helpers[HELPER_PLAIN]))
    return line_fail (line, "'resizes' needs zeroed= and plain=");
  return true;
}

bool
parse_allocator (struct line *line, struct allocator *allocator)
{
  for (int role = 0; role < ROLE_TOTAL; role++)
    allocator->roles[role] = NO_INDEX;
  while (!line_at_clause_end (line))
    if (!parse_setting (line, allocator))
      return false;
  return check_allocator (line, allocator);
}
