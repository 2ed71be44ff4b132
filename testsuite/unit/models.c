#include "unit.h"

#include "models/model.h"

#include <stdlib.h>
#include <string.h>

static void
release (model_list *models)
{
  truncate_models (models, 0);
  free (models->at);
}

static void
expect_the_sample (const char *text)
{
  model_list models = { 0 };
  struct model_error error;
  EXPECT (parse_models (text, strlen (text), &models, &error)
          && models.count == 2);
  if (models.count == 2)
    {
      const struct effect *returns
          = find_effect (&models.at[0], EFFECT_RETURNS);
      EXPECT (models.at[0].access[0] == ACCESS_READ && models.at[0].variadic);
      EXPECT (returns && returns->operands[0].inside);
      EXPECT (strcmp (models.at[1].name, "get") == 0);
      EXPECT (models.at[1].allocator.roles[ROLE_SIZE] == 1);
      EXPECT (models.at[1].allocator.fill == FILL_ZERO);
    }
  release (&models);
}

static void
layout_makes_no_difference (void)
{
  expect_the_sample ("version 1\nget (pool, n) allocates size=n "
                     "fill=zero\nfind (in s, ...) returns s+\n");
  expect_the_sample (
      "\xEF\xBB\xBFversion 1\r\nget (pool, n) allocates size=n fill=zero\r\n"
      "find (in s, ...) returns s+\r\n");
  expect_the_sample ("# caf\xC3\xA9\r\r\tversion\t1 # why\n\n "
                     "get(pool,n)\tallocates size = n  fill=zero;\r"
                     "find\t( in s , ... ) returns s+ # no newline");
}

static void
an_annotation_alone_is_no_model (void)
{
  static const char text[] = "version 1\na (p, q, r) noescape p r; no-heap\nb "
                             "(p) leave-alone; keeps p\n";
  model_list models = { 0 };
  struct model_error error;
  EXPECT (parse_models (text, strlen (text), &models, &error)
          && models.count == 2);
  if (models.count == 2)
    {
      EXPECT (models.at[0].unescaping == 5 && models.at[0].no_heap
              && only_annotates (&models.at[0]));
      EXPECT (models.at[1].leave_alone && !only_annotates (&models.at[1]));
    }
  release (&models);
}

static void
fields_are_named_by_distance (void)
{
  static const char text[]
      = "version 1\na (p, q) relinks 8 3w p q@2w; keeps *p@12\n"
        "b (t, n, a) grows block=a array=t length=n result=capacity\n";
  model_list models = { 0 };
  struct model_error error;
  EXPECT (parse_models (text, strlen (text), &models, &error)
          && models.count == 2);
  if (models.count == 2)
    {
      const struct effect *links = find_effect (&models.at[0], EFFECT_RELINKS),
                          *keeps = find_effect (&models.at[0], EFFECT_KEEPS);
      EXPECT (links->from.bytes == 8 && links->to.words == 3
              && links->operands[1].field.words == 2);
      EXPECT (keeps->operands[0].contents
              && keeps->operands[0].field.bytes == 12);
      EXPECT (models.at[1].allocator.result == RESULT_CAPACITY);
    }
  release (&models);
}

static void
expect_mistake (const char *text, int line, const char *cause)
{
  model_list models = { 0 };
  struct model_error error = { 0 };
  EXPECT (!parse_models (text, strlen (text), &models, &error));
  EXPECT (models.count == 0 && error.line == line
          && strstr (error.message, cause));
  release (&models);
}

static void
a_mistake_has_a_line_and_a_cause (void)
{
  expect_mistake ("version 1\nf (p) no-heap p", 2, "the end of the line");
  expect_mistake ("version 1\nf (p) noescape q", 2, "'q'");
  expect_mistake ("f (p)\n", 1, "must begin with 'version 1'");
  expect_mistake ("version 1\napplies always", 2, "not 'always'");
  expect_mistake ("version 2\n", 1, "version 2 is not known");
  expect_mistake ("\xFF\xFEv", 0, "UTF-16");
  expect_mistake ("version 1\r\nf (p)\r\ng p\r\n", 3, "expected '(', not 'p'");
  expect_mistake ("version 1\nf (p", 2, "before the end of the line");
  expect_mistake ("version 1\nf (p, p)", 2, "two parameters are called 'p'");
  expect_mistake ("version 1\nf (const p)", 2, "expected in, out or opaque");
  expect_mistake ("version 1\nf (p) keeps q", 2, "'q' is not a parameter");
  expect_mistake ("version 1\nf (p) walks p", 2, "number");
  expect_mistake ("version 1\nf (p) stores p", 2, "needs two operands");
  expect_mistake ("version 1\nf (p) frees p p", 2, "expected ';'");
  expect_mistake ("version 1\nf (n) allocates", 2, "how large");
  expect_mistake ("version 1\nf (n) allocates size=n fill=ones", 2,
                  "not 'ones'");
  expect_mistake ("version 1\nf (n) allocates size=n size=n", 2,
                  "given twice");
  expect_mistake ("version 1\nf (n) allocates size=n; returns n", 2,
                  "nothing but");
  expect_mistake ("version 1\nf (p) \x01", 2, "the byte 0x01");
  expect_mistake ("version 1\nf (p)\ng (p)\nf (q)", 4, "on line 2 already");
}

/* The sanitizers watch for reads past the end.  */

static void
every_prefix_is_read_or_refused (void)
{
  const char text[] = "version 1\nf (opaque p, n, b) allocates size=n bits=b "
                      "result=block sizes=16,32 "
                      "release=g; calls p *p+ ? 0\n";
  int accepted = 0;
  for (size_t length = 1; length < sizeof text; length++)
    {
      model_list models = { 0 };
      struct model_error error = { 0 };
      char *exact = memcpy (allocate_zeroed (length, 1), text, length);
      bool parsed = parse_models (exact, length, &models, &error);
      EXPECT (parsed || (error.line > 0 && error.message[0]));
      accepted += parsed;
      free (exact);
      release (&models);
    }
  EXPECT (accepted > 1);
}

void
test_models (void)
{
  RUN (layout_makes_no_difference);
  RUN (an_annotation_alone_is_no_model);
  RUN (fields_are_named_by_distance);
  RUN (a_mistake_has_a_line_and_a_cause);
  RUN (every_prefix_is_read_or_refused);
}
