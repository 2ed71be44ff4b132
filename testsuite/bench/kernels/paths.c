/* Building short strings in a buffer that grows.  */

#include "kernel.h"

struct text
{
  size_t length, room;
  char *bytes;
};

#ifdef BY_HAND
#define NEW_TEXT(name)                                                        \
  char name##_bytes[128];                                                     \
  struct text *name = &(struct text) { 0, 128, name##_bytes }
#else
#define NEW_TEXT(name) struct text *name = text_new ()

static APART struct text *
text_new (void)
{
  struct text *text = GC_malloc (sizeof *text);
  *text = (struct text){ 0, 8, GC_malloc_atomic (8) };
  return text;
}
#endif

static APART void
append (struct text *text, const char *more, size_t length)
{
  if (text->length + length > text->room)
    {
      text->room = 2 * (text->length + length);
      text->bytes
          = memcpy (GC_malloc_atomic (text->room), text->bytes, text->length);
    }
  memcpy (text->bytes + text->length, more, length);
  text->length += length;
}

static APART unsigned long
hash_path (unsigned choice)
{
  static const char *const parts[] = { "/usr", "/share", "/documents", "/a" };
  NEW_TEXT (path);
  for (int depth = 0; depth < 4; depth++, choice /= 4)
    append (path, parts[choice % 4], strlen (parts[choice % 4]));
  return path->length * 31 + path->bytes[path->length / 2];
}

int
main (void)
{
  unsigned state = 1;
  unsigned long sum = 0;
  for (int i = 0; i < 2000000; i++)
    sum += hash_path (next_random (&state));
  printf ("%lu\n", sum);
  return 0;
}
