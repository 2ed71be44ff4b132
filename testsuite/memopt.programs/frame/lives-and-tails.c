/* Lives that end early and calls that become jumps, and twins that cannot.  */
// flags: -foptimize-sibling-calls
// remarks: host
// frame: in_turn 2300 in_a_loop 2300

#include "check.h"

#define ISOLATED __attribute__ ((noipa))
#define VISIBLE __attribute__ ((noinline, noclone))

enum
{
  SIZE = 2048,
  DEPTH = 1000
};

static VISIBLE long
work (char *buffer, long value)
{
  memset (buffer, (int)value, SIZE);
  return buffer[opaque (77)];
}

static ISOLATED long
in_turn (long value)
{
  char input[SIZE], output[SIZE];
  long first = work (input, value); // remark: can share its slot
  return work (output, first + 1) + first;
}

static ISOLATED long
in_a_loop (long count)
{
  long sum = 0;
  for (long i = 0; i < count; i++)
    {
      char input[SIZE], output[SIZE];
      sum += work (input, i); // remark: can share its slot
      sum += work (output, 1);
    }
  return sum;
}

static ISOLATED long
carried_round (long count)
{
  char state[SIZE] = "", scratch[SIZE];
  for (long i = 0; i < count; i++)
    {
      state[opaque (5)]++;
      work (scratch, 50);
    }
  return state[opaque (5)];
}

struct view
{
  const char *bytes;
};

static VISIBLE void
look_at (struct view *view, char *buffer)
{
  view->bytes = buffer + work (buffer, 3);
}

static ISOLATED long
held_by_a_view (void)
{
  char input[SIZE], output[SIZE];
  struct view view;
  look_at (&view, input);
  work (output, 4);
  return view.bytes[opaque (0)];
}

static ISOLATED long
escaped (void)
{
  char input[SIZE], output[SIZE];
  work (input, 3); // remark: end of its scope: it is passed to 'keep'
  keep (input);
  work (output, 4);
  return *(char *)kept () + opaque (0);
}

/* The loop optimizers take the address of DIGITS out of the loop.  */
static ISOLATED long
beside_a_hoisted_address (long count)
{
  char outer[SIZE];
  long sum = work (outer, 1);
  for (long i = 0; i < count; i++)
    {
      char digits[SIZE];
      for (long k = 0; k < opaque (9); k++)
        digits[k] = (char)k;
      __builtin_memset (outer, 2, SIZE);
      sum += outer[opaque (1)];
      for (long k = 0; k < opaque (9); k++)
        sum += digits[k]; // NOLINT(clang-analyzer-core.uninitialized.Assign)
    }
  return sum;
}

/* Tail calls.  */

static char *deepest;

static ISOLATED void
reach_bottom (void)
{
  deepest = __builtin_frame_address (0);
}

/* Check whether the calls that ended in reach_bottom were JUMPS.  */
static ISOLATED void
check_jumps (int jumps, int line)
{
  long used = labs ((char *)__builtin_frame_address (0) - deepest);
  check_equal (used < DEPTH * 4L, jumps, "constant stack", line);
}

#define CHECK_JUMPS(jumps) EITHER (check_jumps (jumps, __LINE__), (void)check_jumps)

/* Which results can be passed on is up to the ABI.  */
#ifdef __x86_64__
#define CHECK_RESULT_JUMPS() CHECK_JUMPS (1)
#else
#define CHECK_RESULT_JUMPS()
#endif

static VISIBLE long
first_digit (char *buffer, const long *n)
{
  return buffer[snprintf (buffer, 24, "%ld", *n) > 30] - '0';
}

static ISOLATED long count_down (long n, long sum);

static ISOLATED long
print_and_go (long n, long sum)
{
  char digits[24];
  sum += first_digit (digits, &n); // remark: 'digits' dies*before a tail call
  return count_down (n - 1, sum);
}

static ISOLATED long
count_down (long n, long sum)
{
  return n ? print_and_go (n, sum) : (reach_bottom (), sum);
}

static ISOLATED long
keep_and_go (long n)
{
  long mine = n, *theirs = kept (); // never: lifetime
  long sum = n < DEPTH ? *theirs : 0;
  keep (&mine);
  return n ? keep_and_go (n - 1) : (reach_bottom (), sum);
}

struct pair
{
  long a;
  int b;
};

static ISOLATED struct pair odd (long n, long sum);

static ISOLATED struct pair
even (long n, long sum)
{
  if (!n)
    return reach_bottom (), (struct pair){ sum, 0 };
  struct pair r = odd (n - 1, sum + n); // remark: returned as it is
  return (struct pair){ r.a, r.b };
}

static ISOLATED struct pair
odd (long n, long sum)
{
  struct pair r = even (n - 1, sum), s;
  s.b = (int)(unsigned)r.b;
  s.a = r.a;
  return s;
}

struct couple
{
  unsigned long first, second;
};

struct twins
{
  long left, right;
};

struct reals
{
  double x, y;
};

static ISOLATED struct couple
make_couple (long n)
{
  return (struct couple){ n, n + 1 };
}

static ISOLATED struct twins
renamed (long n)
{
  struct couple c = make_couple (n); // remark: returned as it is
  return (struct twins){ (long)c.first, (long)c.second };
}

static ISOLATED struct twins
crossed (long n)
{
  struct couple c = make_couple (n);
  return (struct twins){ (long)c.second, (long)c.first };
}

static ISOLATED struct reals
in_other_registers (long n)
{
  union
  {
    struct couple c;
    struct reals r;
  } u = { make_couple (n) };
  return u.r;
}

struct wide
{
  long v[5];
};

static VISIBLE struct wide pong (long n, long sum);

static VISIBLE struct wide
ping (long n, long sum)
{
  if (n)
    return pong (n - 1, sum + n); // remark: handed the caller's slot
  deepest = __builtin_frame_address (0);
  return (struct wide){ { sum, 1, 2, 3, 4 } };
}

static VISIBLE struct wide
pong (long n, long sum)
{
  return ping (n - 1, sum);
}

static ISOLATED struct wide
rebuilt (long n)
{
  struct wide r = ping (n, 0); // remark: returned as it is
  return (struct wide){ { r.v[0], r.v[1], r.v[2], r.v[3], r.v[4] } };
}

static ISOLATED struct wide
changed_afterwards (long n)
{
  struct wide r = ping (n, 0); // never: tail
  r.v[4]++;
  return r;
}

static void
check_results (void)
{
  struct pair p = even (DEPTH, 0);
  CHECK_RESULT_JUMPS ();
  CHECK (p.a == 250500 && p.b == 0);
  CHECK_EQUAL (renamed (3).left * 10 + renamed (3).right, 34);
  CHECK_EQUAL (crossed (3).left * 10 + crossed (3).right, 43);
  struct reals reals = in_other_registers (5);
  struct couple couple;
  memcpy (&couple, &reals, sizeof couple);
  CHECK (couple.first == 5 && couple.second == 6);

  struct wide w = ping (DEPTH, 0);
  CHECK_RESULT_JUMPS ();
  CHECK (w.v[0] == 250500 && w.v[4] == 4);
  CHECK_EQUAL (rebuilt (4).v[0], 6);
  CHECK_EQUAL (changed_afterwards (2).v[4], 5);
}

int
main (void)
{
  CHECK_EQUAL (in_turn (5), 11);
  CHECK_EQUAL (in_a_loop (4), 10);
  CHECK_EQUAL (carried_round (4), 4);
  CHECK_EQUAL (held_by_a_view (), 3);
  CHECK_EQUAL (escaped (), 3);
  CHECK_EQUAL (beside_a_hoisted_address (3), 115);

  CHECK_EQUAL (count_down (DEPTH, 0), 4996);
  CHECK_JUMPS (1);
  CHECK_EQUAL (keep_and_go (DEPTH), 1);
  CHECK_JUMPS (0);
  check_results ();
  return 0;
}
