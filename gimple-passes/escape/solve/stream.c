/* Writing facts and reading them back.  */

#include "escape/solve/stream.h"

#include <string.h>

#define FIELD_WORDS 4
#define WORD_BITS 32
#define MAX_STREAMED_VALUES (1 << 24)

static bool
has_id (enum fact_kind kind)
{
  return kind == FACT_OBJECT || kind == FACT_SYMBOL || kind == FACT_CALL;
}

static bool
has_fields (enum fact_kind kind)
{
  return kind == FACT_LOAD || kind == FACT_STORE || kind == FACT_LEAK;
}

static void
write_word (word_list *words, uint32_t word)
{
  ARRAY_PUSH (*words, word);
}

static void
write_path (word_list *words, int path)
{
  struct hop hop = path_last (path);
  size_t length = hop.subject ? strlen (hop.subject) : 0;
  write_word (words, path == NO_PATH ? REASON_NONE : hop.reason);
  write_word (words, length);
  for (size_t done = 0; done < length; done += sizeof (uint32_t))
    {
      uint32_t word = 0;
      size_t rest = length - done;
      memcpy (&word, hop.subject + done,
              rest < sizeof word ? rest : sizeof word);
      write_word (words, word);
    }
}

static void
write_fact (word_list *words, const struct facts *facts,
            const struct fact *fact, const struct id_map *ids)
{
  write_word (words, fact->kind);
  write_word (words, fact->value);
  write_word (words, fact->other);
  write_word (words, fact->at.offset);
  write_word (words, fact->at.stride);
  write_word (words, fact->at.span);
  write_word (words, fact->marks);
  if (has_id (fact->kind))
    write_word (words, ids->translate (ids->context, fact->kind, fact->id));
  for (int i = 0; has_fields (fact->kind) && i < FIELD_WORDS; i++)
    write_word (words, fact->fields >> i * WORD_BITS);
  write_path (words, fact->path);
  write_word (words, fact->input_count);
  for (int i = 0; i < fact->input_count; i++)
    write_word (words, facts->inputs.at[fact->first_input + i]);
}

void
write_facts (word_list *words, const struct facts *facts,
             const struct id_map *ids)
{
  write_word (words, facts->parameter_count);
  write_word (words, facts->shape);
  write_word (words, facts->sealed);
  write_word (words, facts->value_count);
  write_word (words, facts->list.count);
  FOR_EACH_IN (fact, facts->list)
    write_fact (words, facts, fact, ids);
}

uint32_t
read_word (struct word_reader *reader)
{
  uint32_t word = 0;
  reader->failed |= (size_t)(reader->end - reader->next) < sizeof word;
  if (reader->failed)
    return 0;
  memcpy (&word, reader->next, sizeof word);
  reader->next += sizeof word;
  return word;
}

static int
read_below (struct word_reader *reader, uint32_t limit)
{
  uint32_t word = read_word (reader);
  reader->failed |= word >= limit;
  return reader->failed ? 0 : (int)word;
}

static int
read_path (struct word_reader *reader)
{
  enum reason reason = read_below (reader, REASON_COUNT);
  size_t length = read_word (reader);
  const char *subject = (const char *)reader->next;
  for (size_t done = 0; done < length && !reader->failed;
       done += sizeof (uint32_t))
    read_word (reader);
  if (reader->failed || reason == REASON_NONE)
    return NO_PATH;
  return path_new (reason, 0, length ? path_subject (subject, length) : NULL);
}

static void
read_fact (struct word_reader *reader, struct facts *facts,
           const struct id_map *ids)
{
  struct fact fact = { .kind = read_below (reader, FACT_KIND_COUNT) };
  fact.value = read_below (reader, facts->value_count);
  fact.other = read_below (reader, facts->value_count);
  uint32_t offset = read_word (reader);
  fact.at = displacement_of (offset, read_word (reader));
  fact.at.span = read_below (reader, MAX_SPAN + 1);
  fact.marks = read_word (reader);
  if (has_id (fact.kind))
    fact.id
        = ids->translate (ids->context, fact.kind, (int)read_word (reader));
  for (int i = 0; has_fields (fact.kind) && i < FIELD_WORDS; i++)
    fact.fields
        |= ((field_set)read_word (reader) << i * WORD_BITS) & ALL_FIELDS;
  fact.path = read_path (reader);
  fact.input_count = read_below (reader, MAX_STREAMED_VALUES);
  fact.first_input = facts->inputs.count;
  for (int i = 0; i < fact.input_count && !reader->failed; i++)
    ARRAY_PUSH (facts->inputs, read_below (reader, facts->value_count));
  ARRAY_PUSH (facts->list, fact);
}

struct facts *
read_facts (struct word_reader *reader, const struct id_map *ids)
{
  int parameter_count = read_below (reader, MAX_PARAMETERS + 1);
  struct facts *facts = facts_new (parameter_count, read_word (reader));
  facts->sealed = read_word (reader);
  facts->value_count = read_below (reader, MAX_STREAMED_VALUES);
  reader->failed |= facts->value_count < facts_inputs_end (facts);
  for (uint32_t count = read_word (reader); count && !reader->failed; count--)
    read_fact (reader, facts, ids);
  if (!reader->failed)
    return facts;
  facts_free (facts);
  return NULL;
}
