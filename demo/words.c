/* Counts the palindromes among some numbers, in the style of a C program that
   has a collector: make a string whenever one is handy, and forget it.  */
#include <gc.h>
#include <stdio.h>
#include <string.h>

struct text
{
  char *bytes;
  size_t length;
};

__attribute__ ((noinline)) static struct text *
text_new (size_t length)
{
  struct text *text = GC_MALLOC (sizeof *text);
  text->bytes = GC_MALLOC_ATOMIC (length);
  text->length = length;
  return text;
}

static struct text *
digits (long number)
{
  struct text *text = text_new (20);
  for (text->length = 0; number; number /= 10)
    text->bytes[text->length++] = (char)('0' + number % 10);
  return text;
}

static struct text *
reversed (const struct text *text)
{
  struct text *copy = text_new (text->length);
  for (size_t i = 0; i < text->length; i++)
    copy->bytes[i] = text->bytes[text->length - 1 - i];
  return copy;
}

int
main (void)
{
  GC_INIT ();
  long palindromes = 0;
  for (long number = 1; number < 5000000; number++)
    {
      const struct text *text = digits (number);
      palindromes
          += memcmp (text->bytes, reversed (text)->bytes, text->length) == 0;
    }
  printf ("%ld palindromes; %zu bytes allocated\n", palindromes,
          GC_get_total_bytes ());
}
