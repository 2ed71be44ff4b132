/* The part of generated C and C++ programs that is built without the
   plugin.  */

#include "failure.h"
#include "fiber.h"
#include "prelude.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum
{
  PLANTED = 0x600D,
  LOAD_BYTES = 4000,
  MANY_LOADS = 350,
  LOAD_TURNS = 5,
  ROUNDS = 5,
  FIRST_ROUND_WITH_FIBER = 3,
  HOSTILE_MIXES = 200, /* In every other round; the rest runs at full speed. */
  PATIENCE = 20        /* In seconds of CPU time.  */
};

Node *shared_node;
Big shared_big;
Quad shared_quad;
struct weak_link shared_link;

static word digest, mixes;
static long bytes_before_loads;
static int loads_have_died;
static Node *held;
static const char *first_harm;
static word (*program) (long);

void
mix (word value)
{
  digest = (digest ^ value) * 0x9E3779B1U + 1;
  if (++mixes == HOSTILE_MIXES)
    be_hostile (0);
  harass ();
}
void
hold (Node *node)
{
  mix (walk (held));
  held = node;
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
const char *
name_of (word number)
{
  return &"a/rather/long/name/for/a/short/string"[number % 30];
}
void
adopt (Big *big)
{
  mix (consume (big));
}
void
maybe_throw (word chance)
{
  if ((chance + digest) % 11 == 0)
    give_up (chance);
}
void
take_turns (void)
{
  switch_sides ();
}
void
notice (const char *harm, int has_happened)
{
  if (has_happened && !first_harm)
    first_harm = harm;
}
void *
new_load (void)
{
  return GC_malloc_atomic (LOAD_BYTES);
}
int
forget_loads (int turn)
{
  if (turn && loads_have_died)
    return 0;
  notice ("kept-alive", turn == LOAD_TURNS);
  be_hostile (0);
  bytes_before_loads = surviving_bytes ();
  scribble ();
  return turn < LOAD_TURNS;
}
void
count_loads (void)
{
  loads_have_died = surviving_bytes () - bytes_before_loads
                    < (long)MANY_LOADS * LOAD_BYTES;
}
void
plant (Node **slot)
{
  *slot = leaf (PLANTED);
}
void
inspect (const Node *node)
{
  notice ("collected-early", node->value != PLANTED);
}
void
plant_weakly (void)
{
  link_weakly (&shared_link, leaf (PLANTED));
}
int
is_linked (void)
{
  return shared_link.target != 0;
}

static void
run_in_fiber (void)
{
  attempt (program, 1);
}

static void
run_round (long round)
{
  mixes = 0;
  be_hostile (round % 2 != 0);
  allow_batches (1);
  if (round >= FIRST_ROUND_WITH_FIBER)
    start_fiber (run_in_fiber);
  attempt (program, round % 3);
  while (switch_sides ())
    scribble ();
  scribble ();
  mix (walk (held) + walk (shared_node) + total (&shared_big)
       + shared_quad.v[1]);
}

/* Each program has a process, so that a crash tells which it was.  */
void
run_program (const char *name, word (*entry) (long))
{
  int status;
  if (fork () == 0)
    {
      setrlimit (RLIMIT_CPU, &(struct rlimit){ PATIENCE, PATIENCE });
      start_with_few_roots ();
      program = entry;
      fill (&shared_big, 1);
      for (long round = 0; round < ROUNDS; round++)
        run_round (round);
      dprintf (STDOUT_FILENO, "%s %lx %s\n", name, digest,
               first_harm ? first_harm : "");
      _exit (EXIT_SUCCESS);
    }
  if (wait (&status) < 0 || status)
    dprintf (STDOUT_FILENO, "%s 0 crash\n", name);
}
