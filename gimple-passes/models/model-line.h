/* The words of one line of a model file, for the parts of its parser.  */

#ifndef MEMOPT_MODELS_MODEL_LINE_H
#define MEMOPT_MODELS_MODEL_LINE_H

#include "models/model.h"

struct word
{
  const char *text;
  int length;
};

/* The arguments for printing WORD with "%.*s", cut to a readable length.  */
#define SHOWN(word) ((word).length < 60 ? (word).length : 60), (word).text

struct line
{
  const char *next, *end;
  struct model_error *error;
  struct word parameters[MAX_MODEL_PARAMETERS];
  int parameter_count;
};

/* Describe a mistake on LINE, and return false.  */
bool line_fail (struct line *line, const char *format, ...)
    __attribute__ ((format (printf, 2, 3)));

/* Say that WANTED should come next on LINE, and return false.  */
bool line_expected (struct line *line, const char *wanted);

bool line_at_end (struct line *line);

/* Whether the current clause is over.  */
bool line_at_clause_end (struct line *line);

/* Take TEXT off LINE if it comes next.  */
bool line_take (struct line *line, const char *text);

/* Take a word off LINE; it is empty if none comes next.  */
struct word line_word (struct line *line);

/* Take a decimal number of at most nine digits off LINE.  */
bool line_number (struct line *line, unsigned *number);

/* Take the name of a parameter off LINE, and give its index.  */
bool line_parameter (struct line *line, int *index);

/* The index of WORD among LINE's parameters, or NO_INDEX.  */
int line_find_parameter (const struct line *line, struct word word);

bool word_is (struct word word, const char *text);

/* The index of WORD among the COUNT CHOICES, or NO_INDEX.  */
int word_choice (struct word word, const char *const *choices, int count);

/* Take the settings of an allocator's clause off LINE.  */
bool parse_allocator (struct line *line, struct allocator *allocator);

#endif
