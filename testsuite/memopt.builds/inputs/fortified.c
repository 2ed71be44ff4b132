/* Copy as many bytes as the second argument says into a block that is made as
 * the first says.  */
#include <stdlib.h>
#include <string.h>

static char source[4096];

#define COPY_INTO(name, block, size)                                          \
  __attribute__ ((noipa)) int name (size_t room, size_t length)               \
  {                                                                           \
    char *p = block;                                                          \
    if (!p)                                                                   \
      abort ();                                                               \
    memcpy (p, source, length);                                               \
    int sum = p[length / 2] + p[room % (size)];                               \
    free (p);                                                                 \
    return sum;                                                               \
  }

COPY_INTO (slot, malloc (40), 40)
COPY_INTO (array, calloc (5, 8), 40)
COPY_INTO (region, malloc (room), room)
COPY_INTO (resized, realloc (malloc (room / 2), room), room)

int
main (int count, char **words)
{
  int (*const ways[]) (size_t, size_t) = { slot, array, region, resized };
  source[100] = (char)count;
  return ways[strtol (words[1], NULL, 10)](40, strtol (words[2], NULL, 10));
}
