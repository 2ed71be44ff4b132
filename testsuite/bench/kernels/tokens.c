/* A tokenizer that makes an object, with a copy of its text, for each
   token.  */

#include "kernel.h"

struct token
{
  int is_number;
  char *text;
};

#ifdef BY_HAND
#define PLACE , struct token *token, char *text
#else
#define PLACE
#endif

static APART struct token *
next_token (const char **input PLACE)
{
  const char *start = *input, *end = start;
  while (*end != ' ')
    end++;
#ifndef BY_HAND
  struct token *token = GC_malloc (sizeof *token);
  char *text = GC_malloc_atomic (end - start + 1);
#endif
  memcpy (text, start, end - start);
  text[end - start] = '\0';
  *token = (struct token){ *start <= '9', text };
  *input = end + 1;
  return token;
}

static APART unsigned long
hash_line (const char *line)
{
  unsigned long hash = 0;
  while (*line)
    {
#ifdef BY_HAND
      const struct token *token
          = next_token (&line, &(struct token){ 0 }, (char[16]){ 0 });
#else
      const struct token *token = next_token (&line);
#endif
      hash = hash * 31 + token->is_number + token->text[0] + token->text[1];
    }
  return hash;
}

int
main (void)
{
  static const char *const lines[]
      = { "let total be 0 ", "for item in 1 to 250 do add item ",
          "print total " };
  unsigned state = 1;
  unsigned long sum = 0;
  for (int i = 0; i < 1500000; i++)
    sum += hash_line (lines[next_random (&state) % 3]);
  printf ("%lu\n", sum);
  return 0;
}
