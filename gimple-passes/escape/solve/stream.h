/* Facts as a sequence of words, for link-time optimization.  */

#ifndef MEMOPT_ESCAPE_SOLVE_STREAM_H
#define MEMOPT_ESCAPE_SOLVE_STREAM_H

#include "escape/solve/facts.h"

BEGIN_PLAIN_C

/* Words that start otherwise were written by another release, and are
   ignored.  Change this whenever the meaning of a word does.  */
#define FACTS_STREAM_VERSION 0x6D6D0004U

typedef ARRAY (uint32_t) word_list;

struct word_reader
{
  const unsigned char *next, *end;
  bool failed; /* Once set, every word reads as 0.  */
};

/* How the ID of a fact of KIND translates between a program and a stream.  */
struct id_map
{
  int (*translate) (void *context, enum fact_kind kind, int id);
  void *context;
};

/* Append FACTS to WORDS.  Of each path, the last reason is kept.  */
void write_facts (word_list *words, const struct facts *facts,
                  const struct id_map *ids);

uint32_t read_word (struct word_reader *reader);

/* Return the next facts of READER, or null if they are damaged.  */
struct facts *read_facts (struct word_reader *reader,
                          const struct id_map *ids);

END_PLAIN_C

#endif
