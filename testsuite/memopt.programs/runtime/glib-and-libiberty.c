/* The models of GLib and libiberty, against those libraries.  */
// plain: @DIR@/../../support/count-manual.c
// arguments: model=glib model=libiberty
// libraries: -lglib-2.0 -liberty
// needs: host

#include "check.h"

void *g_malloc (size_t size), *g_malloc0_n (size_t count, size_t size);
void *g_try_malloc (size_t size), *g_realloc (void *block, size_t size);
char *g_strdup (const char *text);
void g_free (void *block);

void *xmalloc (size_t size), *xcalloc (size_t count, size_t size);
void *xrealloc (void *block, size_t size);
char *xstrndup (const char *text, size_t most);

static NOINLINE long
glib (size_t size, size_t larger)
{
  char *bytes = g_malloc (size);       // remark: frame's region
  long *zeros = g_malloc0_n (4, 8);    // remark: becomes a local
  char *text = g_strdup (kept ());     // remark: frame's region
  char *tried = g_try_malloc (larger); // remark: frame's region
  long result = zeros[opaque (3)] + !bytes + 2L * !text + 4L * !tried;
  if (bytes)
    bytes[0] = 5;
  bytes = g_realloc (bytes, larger);
  result += bytes ? bytes[opaque (0)] * 10 : 0;
  g_free (bytes), g_free (zeros), g_free (text), g_free (tried); // NOLINT(clang-analyzer-unix.Malloc)
  return result;
}

static NOINLINE long
libiberty (size_t size, size_t other)
{
  char *bytes = xmalloc (size);       // remark: frame's region
  long *zeros = xcalloc (size, 8);    // remark: frame's region
  char *text = xstrndup (kept (), 2); // remark: frame's region
  bytes = xrealloc (bytes, other);
  long result = !bytes + !zeros + (long)strlen (text) * 10;
  result += size && zeros ? zeros[size - 1] : 0;
  free (bytes), free (zeros), free (text);
  return result;
}

int
main (void)
{
  GC_INIT ();
  long live = live_blocks ();
  keep (NULL);
  CHECK_EQUAL (glib (opaque (0), opaque (0)), 7);
  keep ("abc");
  CHECK_CALL (glib (opaque (8), opaque (16)), 50, 5, 0);
  CHECK_CALL (glib (opaque (8), opaque (5000)), 50, 5, 2);
  CHECK_CALL (libiberty (opaque (4), opaque (0)), 20, 4, 0);
  CHECK_CALL (libiberty (opaque (0), opaque (5000)), 20, 4, 1);
  CHECK_EQUAL (live_blocks (), live);
  return 0;
}
