/* Building and comparing programs of facts.  */

#include "escape/facts.h"

#include <stdlib.h>

struct facts *
facts_new (int parameter_count, unsigned shape)
{
  struct facts *facts = allocate_zeroed (1, sizeof *facts);
  facts->parameter_count = parameter_count;
  facts->shape = shape;
  facts->value_count = facts_inputs_end (facts);
  return facts;
}

void
facts_free (struct facts *facts)
{
  if (!facts)
    return;
  free (facts->list.at);
  free (facts->inputs.at);
  free (facts);
}

struct facts *
facts_keep_all (int parameter_count, unsigned shape, int trail)
{
  struct facts *facts = facts_new (parameter_count, shape);
  for (int input = VALUE_RESULT_SLOT; input < facts->value_count; input++)
    facts_escape (facts, input, trail);
  facts_copy (facts, VALUE_RESULT, VALUE_UNKNOWN, NO_DISPLACEMENT);
  return facts;
}

static bool
fact_equal (const struct fact *a, const struct fact *b)
{
  return a->kind == b->kind && a->value == b->value && a->other == b->other
         && a->fields == b->fields && displacement_equal (a->at, b->at)
         && a->id == b->id && a->marks == b->marks
         && a->input_count == b->input_count;
}

bool
facts_equal (const struct facts *a, const struct facts *b)
{
  if (a->list.count != b->list.count || a->inputs.count != b->inputs.count
      || a->value_count != b->value_count
      || a->parameter_count != b->parameter_count || a->shape != b->shape
      || a->sealed != b->sealed)
    return false;
  for (int i = 0; i < a->list.count; i++)
    if (!fact_equal (&a->list.at[i], &b->list.at[i]))
      return false;
  for (int i = 0; i < a->inputs.count; i++)
    if (a->inputs.at[i] != b->inputs.at[i])
      return false;
  return true;
}

int
facts_inputs_end (const struct facts *facts)
{
  return VALUE_FIRST_PARAMETER + facts->parameter_count;
}

int
facts_new_value (struct facts *facts)
{
  return facts->value_count++;
}

struct fact
fact_of (enum fact_kind kind, int value, int other)
{
  return (struct fact){
    .kind = kind, .value = value, .other = other, .at = NO_DISPLACEMENT
  };
}

/* Whether VALUE can hold the address of nothing that could escape.  */

static bool
is_inert (int value)
{
  return value == VALUE_UNKNOWN || value == VALUE_NULL;
}

int
facts_object (struct facts *facts, int id, unsigned marks)
{
  struct fact fact
      = fact_of (FACT_OBJECT, facts_new_value (facts), VALUE_NULL);
  fact.id = id;
  fact.marks = marks;
  ARRAY_PUSH (facts->list, fact);
  return fact.value;
}

int
facts_symbol (struct facts *facts, int id)
{
  struct fact fact
      = fact_of (FACT_SYMBOL, facts_new_value (facts), VALUE_NULL);
  fact.id = id;
  ARRAY_PUSH (facts->list, fact);
  return fact.value;
}

int
facts_displace (struct facts *facts, int value, struct displacement at)
{
  if (is_inert (value) || displacement_equal (at, NO_DISPLACEMENT))
    return value;
  int displaced = facts_new_value (facts);
  facts_copy (facts, displaced, value, at);
  return displaced;
}

int
facts_load (struct facts *facts, int pointer, field_set fields)
{
  if (is_inert (pointer))
    return pointer;
  struct fact fact = fact_of (FACT_LOAD, facts_new_value (facts), pointer);
  fact.fields = fields;
  ARRAY_PUSH (facts->list, fact);
  return fact.value;
}

void
facts_copy (struct facts *facts, int to, int from, struct displacement at)
{
  if (is_inert (to) || from == VALUE_NULL)
    return;
  struct fact fact = fact_of (FACT_COPY, to, from);
  fact.at = at;
  ARRAY_PUSH (facts->list, fact);
}

void
facts_store (struct facts *facts, int pointer, field_set fields, int value,
             int trail)
{
  if (pointer == VALUE_NULL || value == VALUE_NULL
      || (is_inert (pointer) && is_inert (value)))
    return;
  struct fact fact = fact_of (FACT_STORE, value, pointer);
  fact.fields = fields;
  fact.trail = trail;
  ARRAY_PUSH (facts->list, fact);
}

void
facts_leak (struct facts *facts, int pointer, field_set fields, int trail)
{
  if (is_inert (pointer) || !fields)
    return;
  struct fact fact = fact_of (FACT_LEAK, VALUE_NULL, pointer);
  fact.fields = fields;
  fact.trail = trail;
  ARRAY_PUSH (facts->list, fact);
}

void
facts_escape (struct facts *facts, int value, int trail)
{
  if (is_inert (value))
    return;
  struct fact fact = fact_of (FACT_ESCAPE, value, VALUE_NULL);
  fact.trail = trail;
  ARRAY_PUSH (facts->list, fact);
}

void
facts_mark (struct facts *facts, int value, unsigned marks, int trail)
{
  if (is_inert (value) || !marks)
    return;
  struct fact fact = fact_of (FACT_MARK, value, VALUE_NULL);
  fact.marks = marks;
  fact.trail = trail;
  ARRAY_PUSH (facts->list, fact);
}

void
facts_call (struct facts *facts, struct fact call, const int *inputs)
{
  call.first_input = facts->inputs.count;
  for (int i = 0; i < call.input_count; i++)
    ARRAY_PUSH (facts->inputs, inputs[i]);
  ARRAY_PUSH (facts->list, call);
}
