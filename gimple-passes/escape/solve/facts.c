/* Building and comparing programs of facts.  */

#include "escape/solve/facts.h"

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
facts_keep_all (int parameter_count, unsigned shape, int path)
{
  struct facts *facts = facts_new (parameter_count, shape);
  for (int input = VALUE_RESULT_SLOT; input < facts->value_count; input++)
    facts_escape (facts, input, path);
  facts_copy (facts, VALUE_RESULT, VALUE_UNKNOWN, NO_DISPLACEMENT);
  return facts;
}

static bool
same_inputs (const struct facts *a, const struct fact *call_a,
             const struct facts *b, const struct fact *call_b)
{
  for (int i = 0; i < call_a->input_count; i++)
    if (a->inputs.at[call_a->first_input + i]
        != b->inputs.at[call_b->first_input + i])
      return false;
  return true;
}

/* Whether some fact of WIDE says all that FACT of NARROW does.  */

static bool
covers_fact (const struct facts *wide, const struct facts *narrow,
             const struct fact *fact)
{
  FOR_EACH_IN (it, wide->list)
    if (it->kind == fact->kind && it->value == fact->value
        && it->other == fact->other && it->id == fact->id
        && it->input_count == fact->input_count
        && !(fact->fields & ~it->fields)
        && (it->kind == FACT_MARK || it->kind == FACT_STORE
                ? !(fact->marks & ~it->marks)
                : fact->marks == it->marks)
        && displacement_covers (it->at, fact->at)
        && same_inputs (narrow, fact, wide, it))
      return true;
  return false;
}

bool
facts_cover (const struct facts *wide, const struct facts *narrow)
{
  if (wide->value_count < narrow->value_count
      || wide->parameter_count != narrow->parameter_count
      || wide->shape != narrow->shape || wide->sealed != narrow->sealed)
    return false;
  FOR_EACH_IN (fact, narrow->list)
    if (!covers_fact (wide, narrow, fact))
      return false;
  return true;
}

static bool
defines_value (const struct fact *fact)
{
  return fact->kind == FACT_OBJECT || fact->kind == FACT_SYMBOL
         || fact->kind == FACT_CALL;
}

static bool
covers_definitions (const struct facts *wide, const struct facts *narrow)
{
  FOR_EACH_IN (fact, narrow->list)
    if (defines_value (fact) && !covers_fact (wide, narrow, fact))
      return false;
  return true;
}

void
facts_absorb (struct facts *facts, const struct facts *other)
{
  if (facts->value_count != other->value_count
      || !covers_definitions (facts, other)
      || !covers_definitions (other, facts))
    return;
  FOR_EACH_IN (fact, other->list)
    if (!covers_fact (facts, other, fact))
      ARRAY_PUSH (facts->list, *fact);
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
             unsigned marks, int path)
{
  if (pointer == VALUE_NULL || value == VALUE_NULL
      || (is_inert (pointer) && is_inert (value)))
    return;
  struct fact fact = fact_of (FACT_STORE, value, pointer);
  fact.fields = fields;
  fact.marks = marks;
  fact.path = path;
  ARRAY_PUSH (facts->list, fact);
}

void
facts_difference (struct facts *facts, int a, int b, int path)
{
  struct fact fact = fact_of (FACT_DIFFERENCE, a, b);
  fact.path = path;
  if (a != b && !(is_inert (a) && is_inert (b)))
    ARRAY_PUSH (facts->list, fact);
}

void
facts_leak (struct facts *facts, int pointer, field_set fields, int path)
{
  if (is_inert (pointer) || !fields)
    return;
  struct fact fact = fact_of (FACT_LEAK, VALUE_NULL, pointer);
  fact.fields = fields;
  fact.path = path;
  ARRAY_PUSH (facts->list, fact);
}

void
facts_escape (struct facts *facts, int value, int path)
{
  if (is_inert (value))
    return;
  struct fact fact = fact_of (FACT_ESCAPE, value, VALUE_NULL);
  fact.path = path;
  ARRAY_PUSH (facts->list, fact);
}

void
facts_mark (struct facts *facts, int value, unsigned marks, int path)
{
  if (is_inert (value) || !marks)
    return;
  struct fact fact = fact_of (FACT_MARK, value, VALUE_NULL);
  fact.marks = marks;
  fact.path = path;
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
