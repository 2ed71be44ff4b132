/* Taking a line of a model file apart into words.  */

#include "models/model-line.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define MAX_DIGITS 9

bool
line_fail (struct line *line, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  vsnprintf (line->error->message, sizeof line->error->message, format,
             arguments);
  va_end (arguments);
  return false;
}

bool
line_at_end (struct line *line)
{
  while (line->next < line->end && (*line->next == ' ' || *line->next == '\t'))
    line->next++;
  return line->next == line->end || *line->next == '#';
}

bool
line_at_clause_end (struct line *line)
{
  return line_at_end (line) || *line->next == ';';
}

bool
line_expected (struct line *line, const char *wanted)
{
  if (line_at_end (line))
    return line_fail (line, "expected %s before the end of the line", wanted);
  unsigned char byte = *line->next;
  if (byte < ' ' || byte > '~')
    return line_fail (line, "expected %s, not the byte 0x%02X", wanted, byte);
  struct word found = line_word (line);
  found.length += !found.length;
  return line_fail (line, "expected %s, not '%.*s'", wanted, SHOWN (found));
}

bool
line_take (struct line *line, const char *text)
{
  size_t length = strlen (text);
  if (line_at_end (line) || (size_t)(line->end - line->next) < length
      || memcmp (line->next, text, length) != 0)
    return false;
  line->next += length;
  return true;
}

static bool
is_digit (char c)
{
  return c >= '0' && c <= '9';
}

static bool
is_word_character (char c)
{
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit (c)
         || c == '_' || c == '$' || c == '.' || c == '-';
}

struct word
line_word (struct line *line)
{
  line_at_end (line);
  struct word word = { line->next, 0 };
  for (; line->next < line->end && is_word_character (*line->next);
       line->next++)
    word.length++;
  return word;
}

bool
line_number (struct line *line, unsigned *number)
{
  struct word word = line_word (line);
  bool valid = word.length > 0 && word.length <= MAX_DIGITS;
  *number = 0;
  for (int i = 0; valid && i < word.length; i++)
    {
      valid = is_digit (word.text[i]);
      *number = *number * 10 + (word.text[i] - '0');
    }
  if (valid)
    return true;
  line->next = word.text;
  return line_expected (line, "a number");
}

int
line_find_parameter (const struct line *line, struct word word)
{
  for (int i = 0; i < line->parameter_count; i++)
    if (line->parameters[i].length == word.length
        && memcmp (line->parameters[i].text, word.text, word.length) == 0)
      return i;
  return NO_INDEX;
}

bool
line_parameter (struct line *line, int *index)
{
  struct word word = line_word (line);
  if (!word.length)
    return line_expected (line, "the name of a parameter");
  *index = line_find_parameter (line, word);
  return *index != NO_INDEX
         || line_fail (line, "'%.*s' is not a parameter", SHOWN (word));
}

bool
word_is (struct word word, const char *text)
{
  return strlen (text) == (size_t)word.length
         && memcmp (word.text, text, word.length) == 0;
}

int
word_choice (struct word word, const char *const *choices, int count)
{
  for (int i = 0; i < count; i++)
    if (word_is (word, choices[i]))
      return i;
  return NO_INDEX;
}
