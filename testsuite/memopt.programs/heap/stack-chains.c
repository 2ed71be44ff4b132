/* The stack is bounded along chains of calls, through pointers, and where GCC makes a tail call late.  */
// arguments: disable=spill
// flags: -foptimize-sibling-calls
// plain: @DIR@/stack-chains.part.c
#include "check.h"

#include <alloca.h>
#include <memopt.h>

/* Where the stack has got to.  */
static uintptr_t depth;

NOINLINE static long
touch (char *p)
{
  volatile char here = 0;
  depth = (uintptr_t)&here; // NOLINT(clang-analyzer-core.StackAddressEscape)
  return ++p[opaque (5)] + here;
}

/* How many bytes of stack lie between here and the last call of touch.  */
NOINLINE static long
stack_used (void)
{
  volatile char here = 0;
  return (long)((uintptr_t)&here - depth);
}

#define LINK(name, callee)                                                                                                       \
  NOINLINE static long name (void)                                                                                               \
  {                                                                                                                              \
    char *p = GC_MALLOC (1000);                                                                                                  \
    long first = touch (p);                                                                                                      \
    return first + (callee) + p[5];                                                                                              \
  }

LINK (link1, 0)        // remark: becomes a local
LINK (link2, link1 ()) // remark: becomes a local
LINK (link3, link2 ()) // remark: the functions that it calls have gained enough
LINK (link4, link3 ())
LINK (link5, link4 ())

/* Side by side, they do not add up.  */
NOINLINE static long
two_in_turn (void)
{
  char *p = GC_MALLOC (1000); // remark: becomes a local
  long first = link1 ();
  return first + link1 () + touch (p);
}

LINK (demanded1, opaque (0))
LINK (demanded2, demanded1 ())
LINK (demanded3, demanded2 ()) // remark: becomes a local

/* A part of the program that is compiled apart cannot be checked.  */
#ifndef PARTITIONED
MEMOPT_NO_HEAP
#endif
NOINLINE long
demanding (void)
{
  char *p = GC_MALLOC (1000); // remark: becomes a local
  long below = demanded3 ();
  return below + touch (p);
}

long (*volatile hook) (long);

NOINLINE long
through_a_pointer (long n)
{
  char *p = GC_MALLOC (500); // remark: may be recursive
  long first = touch (p);
  return opaque (first + (n ? hook (n - 1) : 0)) + p[5];
}

NOINLINE long
above_a_pointer (long n)
{
  char *p = GC_MALLOC (500); // remark: may be recursive
  long first = touch (p);
  return opaque (first + through_a_pointer (n)) + p[5];
}

__attribute__ ((noinline, noclone)) long
apply (long (*function) (char *), char *p)
{
  return function (p) + 1;
}

NOINLINE long
known_target (void)
{
  char *p = GC_MALLOC (500); // remark: becomes a local
  return apply (touch, p) + 1;
}

NOINLINE static long sort_again (long n);

static int
compare (const void *a, const void *b)
{
  return (int)sort_again (*(const long *)a + *(const long *)b);
}

NOINLINE static long
sort_again (long n)
{
  char *p = GC_MALLOC (500); // remark: may be recursive
  long pair[] = { n - 1, 0 };
  if (n > 0)
    qsort (pair, opaque (2), sizeof *pair, compare);
  return touch (p);
}

/* A library calls back through a table.  */
struct handlers
{
  long (*element) (long depth);
};
long parse_elements (const struct handlers *handlers, long depth);

#define ON_ELEMENT(name, recursion)                                                                                              \
  NOINLINE long name (long depth)                                                                                                \
  {                                                                                                                              \
    char *p = GC_MALLOC (500);                                                                                                   \
    long first = touch (p);                                                                                                      \
    return opaque (first + (recursion)) + p[5];                                                                                  \
  }

long on_element (long), on_literal (long), on_wrapped (long);
static const struct handlers constant = { on_element }, wrapped = { on_wrapped };
static const struct handlers *const literal = &(struct handlers){ on_literal };
static struct handlers filled_later;
static struct
{
  void *handlers;
} context;

__attribute__ ((noipa)) static long
parse_one_more (const struct handlers *handlers, long depth)
{
  return opaque (parse_elements (handlers, depth));
}

ON_ELEMENT (on_element, parse_elements (&constant, depth))        // remark: may be recursive
ON_ELEMENT (on_literal, parse_elements (literal, depth))          // remark: may be recursive
ON_ELEMENT (on_filled, parse_elements (&filled_later, depth))     // remark: may be recursive
ON_ELEMENT (on_wrapped, parse_one_more (&wrapped, depth))         // remark: may be recursive
ON_ELEMENT (on_untyped, parse_elements (context.handlers, depth)) // remark: may be recursive

long by_another_name (long depth) __asm__("on_renamed");
ON_ELEMENT (on_renamed, depth ? by_another_name (depth - 1) : 0) // remark: may be recursive

/* Tail calls.  Nothing sets the flag, but GCC acts on that only after memopt has planned.  */

static int is_verbose;

NOINLINE static void
trace (void)
{
  if (is_verbose)
    puts ("step");
}

#define STEP(name, next, afterwards)                                                                                             \
  NOINLINE static long name (const long *left)                                                                                   \
  {                                                                                                                              \
    if (!*left)                                                                                                                  \
      return touch ((char[8]){ 0 });                                                                                             \
    long *fewer = GC_MALLOC (sizeof *fewer);                                                                                     \
    *fewer = *left - 1;                                                                                                          \
    long result = next (fewer);                                                                                                  \
    afterwards;                                                                                                                  \
    return result;                                                                                                               \
  }

static long before_a_call (const long *left), before_a_test (const long *left);
STEP (before_a_test, before_a_call, if (is_verbose) puts ("step")) // remark: cost a tail call
STEP (before_a_call, before_a_test, trace ())                      // remark: cost a tail call

/* Other code that vanishes.  */
// NOLINTBEGIN(clang-analyzer-unix.Malloc)
static long bias, *spare;
static int length = 8;

NOINLINE static long start_over (const long *left);

/* This is too large to be inlined early, until GCC knows that the flag is never set.  */
static long
less_one (long n)
{
  for (int i = 0; is_verbose && i < n; i++)
    printf ("%d %ld %ld\n", i, n, opaque (i));
  return n - 1;
}

#define LAST_STEP(name, before, call, afterwards)                                                                                \
  NOINLINE static long name (const long *left)                                                                                   \
  {                                                                                                                              \
    long *same = GC_MALLOC (sizeof *same);                                                                                       \
    *same = *left;                                                                                                               \
    before;                                                                                                                      \
    long result = call;                                                                                                          \
    afterwards;                                                                                                                  \
    return result;                                                                                                               \
  }

LAST_STEP (before_a_sum, , start_over (same) + bias, )                                              // remark: cost a tail call
LAST_STEP (before_a_round_trip, , before_a_sum (same) + 1, result = less_one (result))              // remark: cost a tail call
LAST_STEP (before_a_free, , before_a_round_trip (same), free (spare))                               // remark: cost a tail call
LAST_STEP (before_a_restore, char row[length]; row[0] = 1; *same -= row[0], before_a_free (same), ) // remark: cost a tail call

NOINLINE static long
start_over (const long *left)
{
  return *left ? before_a_restore (left) : touch ((char[8]){ 0 });
}

struct status
{
  unsigned level, errors;
};

static unsigned loudness;

static void
ignore (long result)
{
  (void)result;
}

static void (*watcher) (long) = ignore;

#define WITH_STATUS(name, afterwards)                                                                                            \
  NOINLINE __attribute__ ((unused)) static long name (const long *left, struct status *status, unsigned mask)                    \
  {                                                                                                                              \
    if (!*left)                                                                                                                  \
      return touch ((char[8]){ 0 }) + status->errors + mask;                                                                     \
    long *less = GC_MALLOC (sizeof *less);                                                                                       \
    *less = *left - 1;                                                                                                           \
    long result = name (less, status, mask);                                                                                     \
    afterwards;                                                                                                                  \
    return result;                                                                                                               \
  }

WITH_STATUS (before_a_bound, if (status->level < loudness) puts ("step")) // never: local
WITH_STATUS (before_a_store, status->errors |= mask)                      // never: local
WITH_STATUS (before_a_hook, watcher (result))                             // never: local
WITH_STATUS (before_a_count, status->level++)                             // remark: becomes a local

// NOLINTEND(clang-analyzer-unix.Malloc)

/* What is below a call through a pointer counts for the chains above it.  */
NOINLINE long
hooked (long n)
{
  return link2 () + n;
}
LINK (above1, hook (0))
LINK (above2, above1 ())

NOINLINE long
small_frame (void)
{
  return touch (GC_MALLOC (16)); // remark: becomes a local
}

NOINLINE long
large_frame (void)
{
  long first;
  {
    char buffer[4096] = { 0 };
    first = touch (buffer);
  }
  return touch (GC_MALLOC (16 + (first & 1))); // remark: cost a tail call
}

/* Built in place, each MESSAGE would be born on the path that skips its end, too.  */
// frame: in_three_scopes 4400
struct header
{
  long words[8];
};
struct message
{
  struct header header;
  char body[4000];
};

NOINLINE static long
parse (struct header *header, long value)
{
  for (int i = 0; i < 8; i++)
    header->words[i] = value + i;
  return value & 1;
}

__attribute__ ((noipa)) long
send_off (const struct message *message)
{
  return message->header.words[1];
}

#define SEND_IF_ODD(value)                                                                                                       \
  {                                                                                                                              \
    struct header header;                                                                                                        \
    if (parse (&header, value))                                                                                                  \
      {                                                                                                                          \
        struct message message;                                                                                                  \
        message.header = header;                                                                                                 \
        sum += send_off (&message);                                                                                              \
      }                                                                                                                          \
  }

NOINLINE long
in_three_scopes (long value)
{
  long sum = 0;
  SEND_IF_ODD (value)
  SEND_IF_ODD (value / 2)
  SEND_IF_ODD (value / 4)
  return sum;
}

static long visit (long n);

NOINLINE static long
descend (long n)
{
  return n ? opaque (visit (n - 1)) : touch ((char[8]){ 0 });
}

NOINLINE static long
visit (long n)
{
  long below = descend (n);
  char *path = alloca (2048); // remark: stays dynamic
  return below + snprintf (path, 2048, "%ld", n % 10);
}

/* Check that CALL yields WANTED within MOST bytes of stack.  */
#define CHECK_STACK(call, wanted, most)                                                                                          \
  do                                                                                                                             \
    {                                                                                                                            \
      CHECK_EQUAL (call, wanted);                                                                                                \
      CHECK (stack_used () < (most));                                                                                            \
    }                                                                                                                            \
  while (0)

int
main (void)
{
  GC_INIT ();
  CHECK_STACK (link5 (), 10, 3800);
  CHECK_CALL (link2 (), 4, 2, 0);
  CHECK_CALL (two_in_turn (), 5, 3, 0);
#ifndef PARTITIONED
  CHECK_CALL (demanding (), 7, 4, 0);
#endif
  hook = above_a_pointer;
  CHECK_STACK (above_a_pointer (opaque (99)), 400, 200 * 300);
  hook = hooked;
  CHECK_STACK (above2 (), 8, 3300);
  CHECK_CALL (known_target (), 3, 1, 0);
  CHECK_CALL (sort_again (opaque (0)), 1, 1, 1);
  CHECK_STACK (on_element (opaque (99)), 200, 100 * 400);
  filled_later.element = on_filled;
  CHECK_STACK (on_literal (opaque (99)), 200, 100 * 400);
  CHECK_STACK (on_filled (opaque (99)), 200, 100 * 400);
  CHECK_CALL (on_wrapped (opaque (1)), 4, 2, 2);
  CHECK_STACK (on_renamed (opaque (99)), 200, 100 * 400);
  context.handlers = &(struct handlers){ on_untyped };
  CHECK_STACK (on_untyped (opaque (99)), 200, 100 * 400);
  context.handlers = NULL;
  CHECK_CALL (small_frame (), 1, 1, 0);
  CHECK_CALL (large_frame (), 1, 1, 1);
  CHECK_EQUAL (in_three_scopes (opaque (5)), 8);
  CHECK_STACK (visit (opaque (99)), 101, 100 * 600);
#if defined PROMOTING && !defined PARTITIONED
  const long steps = 10000;
  CHECK_STACK (before_a_test (&steps), 1, 2000);
  struct status status = { opaque (0), 0 };
  CHECK_EQUAL (before_a_bound (&steps, &status, 0) + before_a_store (&steps, &status, 0), 2);
  CHECK_EQUAL (before_a_hook (&steps, &status, 0) + before_a_count (&steps, &status, 0), 2);
  CHECK_EQUAL (status.level, steps);
  CHECK_EQUAL (start_over (&steps), 1);
#ifndef __OPTIMIZE_SIZE__
  CHECK (stack_used () < 2000);
#endif
#endif
}
