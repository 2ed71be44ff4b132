/* The part of generated C programs that is built without the plugin.  */

#include "prelude.h"

Node *shared_node;
Big shared_big;
Quad shared_quad;

static word digest;
static Node *kept;
static jmp_buf handler;

word
opaque (word value)
{
  return value;
}
void
mix (word value)
{
  digest = (digest ^ value) * 0x9E3779B1U + 1;
}
void
keep (Node *node)
{
  mix (walk (kept));
  kept = node;
}
Big *
the_shared_big (void)
{
  return &shared_big;
}
Big *
outside_big (void)
{
  return calloc (1, sizeof (Big));
}
void
maybe_throw (word chance)
{
  if ((chance + digest) % 11 == 0)
    longjmp (handler, 1);
}

static __attribute__ ((noinline)) void
scribble (void)
{
  char junk[8192];
  memset (junk, 0x5A, sizeof junk);
  __asm__ volatile("" : : "r"(junk) : "memory");
}

static void
run_once (word (*entry) (long), long depth)
{
  if (!setjmp (handler))
    mix (entry (depth));
  scribble ();
  mix (walk (kept) + walk (shared_node) + total (&shared_big)
       + shared_quad.v[1]);
}

void
run_program (const char *name, word (*entry) (long))
{
  digest = 0;
  kept = shared_node = NULL;
  fill (&shared_big, 1);
  shared_quad = (Quad){ { 0 } };
  for (long round = 0; round < 6; round++)
    run_once (entry, round % 3);
  printf ("%s %lx\n", name, digest);
  fflush (stdout);
}
