/* The solver, summaries and streaming, on facts written by hand.  */

#include "unit.h"

#include "escape/solve/stream.h"
#include "escape/solve/solver.h"
#include "escape/solve/summary.h"

#include <stdlib.h>

#define WORD(index) fields_of (8L * (index), 8)
#define PARAMETER(index) (VALUE_FIRST_PARAMETER + (index))
#define DEPTH 4

/* The summaries of the symbols 0 and 1.  */
static struct facts *known[2];

static const struct facts *
summary_of (void *context, int symbol, int statement, enum reason *why_not)
{
  (void)context, (void)statement;
  *why_not = REASON_UNSEEN_CALLEE;
  return known[symbol];
}

static const struct oracle oracle = { .summary = summary_of };

static int
call (struct facts *facts, int target, int first, int second)
{
  const int inputs[] = { VALUE_NULL, VALUE_NULL, first, second };
  struct fact fact = fact_of (FACT_CALL, facts_new_value (facts), target);
  fact.input_count = COUNT_OF (inputs);
  facts_call (facts, fact, inputs);
  return fact.value;
}

/* Make the summary of BODY that of SYMBOL, and free BODY.  */

static void
define (int symbol, struct facts *body)
{
  struct points_to *graph = solve (body, &oracle);
  struct facts *summary = summarize (graph, DEPTH);
  graph_free (graph);
  facts_free (body);
  facts_free (known[symbol]);
  known[symbol] = summary;
}

static bool
dies (const struct facts *facts, int value)
{
  struct points_to *graph = solve (facts, &oracle);
  bool result = graph_dies_here (graph, graph_object_of (graph, value));
  graph_free (graph);
  return result;
}

static void
one_field_escapes_alone (void)
{
  struct facts *facts = facts_new (0, 0);
  int holder = facts_object (facts, 0, 0);
  int first = facts_object (facts, 1, 0), second = facts_object (facts, 2, 0);
  facts_escape (facts, facts_load (facts, holder, WORD (1)), NO_PATH);
  facts_store (facts, holder, WORD (0), first, 0, NO_PATH);
  facts_store (facts, holder, WORD (1), second, 0, NO_PATH);
  EXPECT (dies (facts, holder) && dies (facts, first)
          && !dies (facts, second));
  facts_escape (facts, holder, NO_PATH);
  EXPECT (!dies (facts, first));
  facts_free (facts);
}

static void
each_call_gets_its_own_fresh_object (void)
{
  struct facts *make = facts_new (2, 0);
  facts_copy (make, VALUE_RESULT, facts_object (make, 0, 0), NO_DISPLACEMENT);
  define (0, make);
  struct facts *facts = facts_new (0, 0);
  int lost = call (facts, facts_symbol (facts, 0), VALUE_NULL, VALUE_NULL);
  int local = call (facts, facts_symbol (facts, 0), VALUE_NULL, VALUE_NULL);
  facts_escape (facts, lost, NO_PATH);
  EXPECT (dies (facts, local) && !dies (facts, lost));
  facts_free (facts);
}

/* The callee does "*a = fresh; (*b)->next = own; escape (fresh->next)".  */

static void
aliased_arguments_are_seen_by_the_caller (void)
{
  struct facts *callee = facts_new (2, 0);
  int fresh = facts_object (callee, 0, 0);
  facts_store (callee, PARAMETER (0), WORD (0), fresh, 0, NO_PATH);
  facts_store (callee, facts_load (callee, PARAMETER (1), WORD (0)), WORD (0),
               facts_load (callee, PARAMETER (1), WORD (1)), 0, NO_PATH);
  facts_escape (callee, facts_load (callee, fresh, WORD (0)), NO_PATH);
  define (0, callee);
  for (int aliased = 0; aliased < 2; aliased++)
    {
      struct facts *facts = facts_new (0, 0);
      int a = facts_object (facts, 1, 0),
          b = aliased ? a : facts_object (facts, 2, 0);
      int item = facts_object (facts, 3, 0);
      facts_store (facts, b, WORD (1), item, 0, NO_PATH);
      call (facts, facts_symbol (facts, 0), a, b);
      EXPECT (dies (facts, item) == !aliased);
      facts_free (facts);
    }
}

static void
the_caller_resolves_a_callback (void)
{
  struct facts *apply = facts_new (2, 0);
  call (apply, PARAMETER (0), PARAMETER (1), VALUE_NULL);
  define (0, apply);
  for (int keeps = 0; keeps < 2; keeps++)
    {
      define (1, keeps ? facts_keep_all (2, 0, NO_PATH) : facts_new (2, 0));
      struct facts *facts = facts_new (0, 0);
      int item = facts_object (facts, 0, 0);
      call (facts, facts_symbol (facts, 0), facts_symbol (facts, 1), item);
      EXPECT (dies (facts, item) == !keeps);
      facts_free (facts);
    }
}

/* A chain longer than a summary's depth, whose last link is kept.  */

static void
a_deep_escape_survives_the_summary (void)
{
  struct facts *callee = facts_new (2, 0), *facts = facts_new (0, 0);
  int link = PARAMETER (0), head = facts_object (facts, 0, 0), last = head;
  for (int i = 1; i <= 3 * DEPTH; i++)
    {
      int next = facts_object (facts, i, 0);
      facts_store (facts, last, WORD (i), next, 0, NO_PATH);
      last = next;
      link = facts_load (callee, link, WORD (i));
    }
  facts_escape (callee, link, NO_PATH);
  define (0, callee);
  call (facts, facts_symbol (facts, 0), head, VALUE_NULL);
  EXPECT (dies (facts, head) && !dies (facts, last));
  facts_free (facts);
}

static void
too_many_targets_escape (void)
{
  struct facts *facts = facts_new (0, 0);
  int any = facts_new_value (facts), last = VALUE_NULL;
  for (int i = 0; i < 1000; i++)
    facts_copy (facts, any, last = facts_object (facts, i, 0),
                NO_DISPLACEMENT);
  EXPECT (!dies (facts, last));
  facts_free (facts);
}

static int
same_id (void *context, enum fact_kind kind, int id)
{
  (void)context, (void)kind;
  return id;
}

static void
facts_survive_a_stream_but_not_its_truncation (void)
{
  struct facts *facts = facts_new (2, 1);
  int result = call (facts, facts_symbol (facts, 1),
                     facts_object (facts, 7, MARK_FIXED), PARAMETER (1));
  facts_store (facts, PARAMETER (0), WORD (59),
               facts_displace (facts, result, displacement_of (8, 24)), 0,
               path_new (REASON_STORED, 0, "shelf"));
  const struct id_map ids = { same_id, NULL };
  word_list words = { 0 };
  write_facts (&words, facts, &ids);
  const unsigned char *bytes = (const unsigned char *)words.at;
  for (int count = 0; count <= words.count; count++)
    {
      struct word_reader reader
          = { bytes, bytes + count * sizeof (uint32_t), false };
      struct facts *copy = read_facts (&reader, &ids);
      EXPECT (count == words.count ? copy && facts_cover (copy, facts)
                                         && facts_cover (facts, copy)
                                   : !copy);
      facts_free (copy);
    }
  free (words.at);
  facts_free (facts);
}

void
test_solver (void)
{
  RUN (one_field_escapes_alone);
  RUN (each_call_gets_its_own_fresh_object);
  RUN (aliased_arguments_are_seen_by_the_caller);
  RUN (the_caller_resolves_a_callback);
  RUN (a_deep_escape_survives_the_summary);
  RUN (too_many_targets_escape);
  RUN (facts_survive_a_stream_but_not_its_truncation);
}
