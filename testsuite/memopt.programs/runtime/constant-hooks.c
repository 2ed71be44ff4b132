/* Tables of hooks whose address is taken, and that may or may not be written.  */
// plain: @DIR@/../../support/count-manual.c

#include "check.h"

#define APART __attribute__ ((noinline))

struct hooks
{
  void *(*get) (size_t);
  void (*put) (void *);
};

static struct hooks only_read = { malloc, free };       // remark: is a constant
static struct hooks by_name = { malloc, free };         // never: hook
static struct hooks by_a_callee = { malloc, free };     // never: hook
static struct hooks through_memory = { malloc, free };  // never: hook
static struct hooks through_results = { malloc, free }; // never: hook
static struct hooks through_choice = { malloc, free };  // never: hook
static struct hooks *volatile stored;
static long hooked;

static void
counted_put (void *block)
{
  hooked++;
  free (block);
}

APART static long *
new_token (struct hooks *hooks, long value)
{
  long *token = hooks->get (sizeof *token);
  *token = value;
  return token;
}

APART static long
consume (struct hooks *hooks, long *token)
{
  long value = *token;
  hooks->put (token);
  return value;
}

NOINLINE long
with_a_constant (long value)
{
  long *token = new_token (&only_read, value); // remark: goes in the frame's region
  opaque (0);
  return opaque (consume (&only_read, token));
}

APART static void
change (struct hooks *hooks)
{
  hooks->put = counted_put;
}

APART static void
have_changed (struct hooks *hooks)
{
  change (hooks);
  opaque (0);
}

APART static struct hooks *
same (struct hooks *hooks)
{
  opaque (0);
  return hooks;
}

/* GCC gets no new cause to complain of what a table calls.  */

struct handlers
{
  void (*put) (void *);
  int (*look_up) (int *);
};

static int
find_nothing (int *found)
{
  (void)found;
  return 0;
}

__attribute__ ((error ("only through the table"), noipa)) int
find_slowly (int *found)
{
  return *found = 1;
}

static struct handlers idle = { free, find_nothing }; // remark: is a constant
static struct handlers slow = { free, find_slowly };
static volatile int nothing;

APART static int
can_put (struct handlers *handlers)
{
  return handlers->put != NULL;
}

APART int
look_up (int *found)
{
  return idle.look_up (found) + nothing;
}

APART int
looked_up (void)
{
  int found;
  return look_up (&found) ? found : 0; // NOLINT(clang-analyzer-core.uninitialized.UndefReturn)
}

#define ACROSS(table, statement)                                                                                                 \
  ({                                                                                                                             \
    long *token = new_token (&(table), 1);                                                                                       \
    statement;                                                                                                                   \
    consume (&(table), token);                                                                                                   \
  })

int
main (void)
{
  CHECK_MOVED (with_a_constant (opaque (3)), 3);
  CHECK_EQUAL (hooked, 0);
  struct hooks other = { malloc, free };
  stored = &through_memory;
  long changes = ACROSS (by_name, by_name.put = counted_put);
  changes += ACROSS (by_a_callee, have_changed (&by_a_callee));
  changes += ACROSS (through_memory, stored->put = counted_put);
  changes += ACROSS (through_results, same (&through_results)->put = counted_put);
  changes += ACROSS (through_choice, (opaque (1) ? &through_choice : &other)->put = counted_put);
  CHECK_EQUAL (changes, 5);
  CHECK_EQUAL (hooked, 5);
  int found;
  CHECK_EQUAL (looked_up () + slow.look_up (&found) + can_put (opaque (1) ? &idle : &slow), 2);
  return 0;
}
